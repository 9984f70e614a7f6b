format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: leaky_relu
    check: forward
    verdicts: [special]
    when: alpha == 0 and any_nonfinite(x)
    severity: intended
    cause: vector-extremes-drop-nan
    reason: With a slope of 0 it is a Relu, which gives 0 for NaN.
    source: Experiments; ONNX's documentation of LeakyRelu, which does not say what NaN gives
    case:
      inputs:
        x: [.nan]
      attrs: {alpha: 0}
