format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: layer_norm
    check: invalid
    breaks: axis_in_range
    verdicts: [accepted]
    when: axis >= rank(x)
    cause: norm-axis-unchecked
    reason: An axis past the last is not refused.
    source: Experiments
    case:
      inputs:
        x: [1, 2]
        scale: 1
        bias: 0
      attrs: {axis: 1}
