format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: max_pool2d
    check: forward
    verdicts: [special]
    when: any_nan(x)
    severity: intended
    cause: max-pool-passes-over-nan
    reason: A NaN in a window may be passed over.
    source: ONNX's documentation of MaxPool, which does not say what NaN gives
    case:
      inputs:
        x: [[[[nan, 0]]]]
      attrs: {kernel_shape: [2, 2], strides: [1, 1], pads: [0, 0, 1, 0]}
