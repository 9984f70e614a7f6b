format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: reduce_max
    check: forward
    verdicts: [special]
    when: any_nan(x)
    severity: intended
    cause: reduce-max-passes-over-nan
    reason: The maximum may pass over a NaN.
    source: ONNX's documentation of ReduceMax, which does not say what NaN gives
    link: https://github.com/microsoft/onnxruntime/issues/10514
    case:
      inputs:
        x: [0, nan]
      attrs: {axes: [0]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: reduce_max
    check: invalid
    breaks: axes_distinct
    verdicts: [accepted]
    severity: intended
    cause: reduction-takes-repeated-axes
    reason: A repeated axis counts once.
    source: ONNX's documentation of ReduceMax, which neither allows nor forbids a repeated axis
    case:
      inputs:
        x: [0]
      attrs: {axes: [0, 0]}
