format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: rotary_embedding
    check: forward
    verdicts: [rejected]
    when: given(position_ids) and shape(x)[2] > shape(cos_cache)[0]
    severity: intended
    cause: rotary-embedding-needs-a-row-per-token
    reason: A sequence longer than the tables is refused, even if every position is in them.
    source: The runtime's own message, that updating cos_cache and sin_cache is not currently supported
    case:
      inputs:
        x: {shape: [1, 1, 2, 2], values: 0}
        cos_cache: [[1]]
        sin_cache: [[0]]
        position_ids: [[0, 0]]
