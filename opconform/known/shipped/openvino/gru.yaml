format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: gru
    check: invalid
    breaks: lengths_in_range
    verdicts: [accepted]
    cause: sequence-lengths-unchecked
    reason: A length outside the sequence is not refused.
    source: Experiments
    case:
      inputs:
        x: [[[1]]]
        w: [[[1], [1], [1]]]
        r: [[[1], [1], [1]]]
        sequence_lens: {dtype: int32, values: [2]}
