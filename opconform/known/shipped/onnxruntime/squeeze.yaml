format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: squeeze
    check: invalid
    breaks: axes_distinct
    verdicts: [accepted]
    severity: intended
    cause: squeeze-takes-repeated-axes
    reason: A repeated axis counts once.
    source: ONNX's documentation of Squeeze, which neither allows nor forbids a repeated axis
    case:
      inputs:
        x: [0]
      attrs: {axis: [0, 0]}
