format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: reduce_min
    check: forward
    verdicts: [special]
    when: any_nan(x)
    severity: intended
    cause: reduce-min-passes-over-nan
    reason: The minimum may pass over a NaN.
    source: ONNX's documentation of ReduceMin, which does not say what NaN gives
    case:
      inputs:
        x: [0, nan]
      attrs: {axes: [0]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: reduce_min
    check: invalid
    breaks: axes_distinct
    verdicts: [accepted]
    severity: intended
    cause: reduction-takes-repeated-axes
    reason: A repeated axis counts once.
    source: ONNX's documentation of ReduceMin, which neither allows nor forbids a repeated axis
    case:
      inputs:
        x: [0]
      attrs: {axes: [0, 0]}
