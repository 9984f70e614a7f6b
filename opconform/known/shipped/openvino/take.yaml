format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: take
    check: invalid
    breaks: indices_in_range
    verdicts: [accepted]
    cause: gather-indices-unchecked
    reason: An index out of range is not refused.
    source: Experiments
    case:
      inputs:
        x: [1]
        indices: {dtype: int64, values: [1]}
      attrs: {axis: 0}
