format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: unsqueeze
    check: invalid
    breaks: axes_distinct
    verdicts: [accepted]
    cause: repeated-axes-count-once
    reason: A repeated axis counts once.
    source: Experiments; ONNX's documentation of Unsqueeze, which forbids duplicates
    case:
      inputs:
        x: [1]
      attrs: {axes: [0, 0]}
