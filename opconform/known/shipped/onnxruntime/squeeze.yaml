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

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: squeeze
    check: forward
    verdicts: [wrong_shape]
    when: len(axis) == 0 and 1 in shape(x)
    cause: squeeze-takes-no-axes-for-all
    reason: An empty list of axes removes every axis of size 1. The runtime's own inference removes none.
    source: Experiments; ONNX's documentation of Squeeze, by which that happens only when axes is left out
    case:
      inputs:
        x: [[1]]
      attrs: {axis: []}
