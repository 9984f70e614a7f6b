format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: reduce_any
    check: invalid
    breaks: axes_distinct
    verdicts: [accepted]
    severity: intended
    cause: repeated-axes-count-once
    reason: A repeated axis counts once.
    source: Experiments; ONNX's documentation of the op, which neither allows nor forbids a repeated axis
    case:
      inputs:
        x: {dtype: bool, values: [[true, true]]}
      attrs: {axes: [1, 1]}
