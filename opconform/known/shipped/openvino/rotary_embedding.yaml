format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: rotary_embedding
    check: invalid
    breaks: positions_in_range
    verdicts: [accepted]
    cause: gather-indices-unchecked
    reason: A position beyond the tables is not refused.
    source: Experiments
    case:
      inputs:
        x: [[[[1, 2]]]]
        cos_cache: [[1]]
        sin_cache: [[0]]
        position_ids: {dtype: int64, values: [[1]]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: rotary_embedding
    check: invalid
    breaks: turned_features_exist
    verdicts: [accepted]
    when: rotary_embedding_dim < 0
    cause: rotary-embedding-sizes-unchecked
    reason: A negative rotary_embedding_dim acts as 0.
    source: Experiments
    case:
      inputs:
        x: [[[[1, 2]]]]
        cos_cache: [[1]]
        sin_cache: [[0]]
        position_ids: {dtype: int64, values: [[0]]}
      attrs: {rotary_embedding_dim: -2}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: rotary_embedding
    check: invalid
    breaks: caches_match
    verdicts: [accepted]
    cause: rotary-embedding-sizes-unchecked
    reason: The two tables may differ in shape.
    source: Experiments
    case:
      inputs:
        x: [[[[1, 2]]]]
        cos_cache: [[1]]
        sin_cache: [[0], [0]]
        position_ids: {dtype: int64, values: [[0]]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: rotary_embedding
    check: invalid
    breaks: one_angle_per_pair
    verdicts: [accepted]
    cause: rotary-embedding-sizes-unchecked
    reason: A table with more angles than there are pairs is not refused.
    source: Experiments
    case:
      inputs:
        x: [[[[1, 1, 1, 1]]]]
        cos_cache: [[[1, 1]]]
        sin_cache: [[[0, 0]]]
      attrs: {interleaved: true, rotary_embedding_dim: 2}
