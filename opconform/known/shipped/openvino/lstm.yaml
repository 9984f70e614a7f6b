format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: lstm
    check: forward
    verdicts: [wrong_value, special]
    when: given(peepholes)
    cause: lstm-ignores-peepholes
    reason: The peepholes are ignored.
    source: Experiments
    case:
      inputs:
        x: [[[1]]]
        w: [[[1], [1], [1], [1]]]
        r: [[[1], [1], [1], [1]]]
        peepholes: [[1, 1, 1]]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: lstm
    check: invalid
    breaks: peepholes_match
    verdicts: [accepted]
    cause: lstm-ignores-peepholes
    reason: The peepholes are ignored, and so is their shape.
    source: Experiments
    case:
      inputs:
        x: [[[1]]]
        w: [[[1], [1], [1], [1]]]
        r: [[[1], [1], [1], [1]]]
        peepholes: [[1, 1, 1], [1, 1, 1]]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: lstm
    check: invalid
    breaks: lengths_in_range
    verdicts: [accepted]
    cause: sequence-lengths-unchecked
    reason: A length outside the sequence is not refused.
    source: Experiments
    case:
      inputs:
        x: [[[1]]]
        w: [[[1], [1], [1], [1]]]
        r: [[[1], [1], [1], [1]]]
        sequence_lens: {dtype: int32, values: [2]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: lstm
    check: invalid
    breaks: three_dims
    verdicts: [accepted]
    cause: lstm-ranks-unchecked
    reason: An input of another rank is reshaped or taken as it is, and not refused.
    source: Experiments
    case:
      inputs:
        x: [[1]]
        w: [[[1], [1], [1], [1]]]
        r: [[[1], [1], [1], [1]]]
