format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: reduce_logsumexp
    check: invalid
    breaks: axes_distinct
    verdicts: [accepted]
    severity: intended
    cause: repeated-axes-count-once
    reason: A repeated axis counts once.
    source: Experiments; ONNX's documentation of the op, which neither allows nor forbids a repeated axis
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axes: [1, 1]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: reduce_logsumexp
    check: forward
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamps-its-argument
    reason: The exponential of NaN is infinity, and so is the result.
    source: Experiments
    case:
      inputs:
        x: [.nan, 0]
      attrs: {axes: [0]}
