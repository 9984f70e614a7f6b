format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: kv_cache_update
    check: invalid
    breaks: update_not_longer
    verdicts: [accepted]
    when: mode == 'circular'
    cause: tensor-scatter-length-unchecked
    reason: In the circular mode, an update that is longer than the cache is not refused.
    source: Experiments
    case:
      inputs:
        past_cache: [[[0]]]
        update: [[[1], [2]]]
      attrs: {mode: circular}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: kv_cache_update
    check: invalid
    breaks: update_ends_in_cache
    verdicts: [accepted]
    when: size(update) == 0
    cause: tensor-scatter-length-unchecked
    reason: An empty update is not refused where it starts beyond the cache.
    source: Experiments
    case:
      inputs:
        past_cache: [[[0]]]
        update: {shape: [1, 0, 1], values: []}
        write_indices: {dtype: int64, values: [2]}
