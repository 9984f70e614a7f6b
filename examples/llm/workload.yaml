# One layer of a small model: 512 features, and 4 heads of size 128 that share 2 heads of keys.
calls:
  # A prompt of 32 tokens.
  - {op: rms_norm, shapes: {x: [1, 32, 512], scale: [512]}, attrs: {epsilon: 1e-6}}
  - {op: matmul_nbits, shapes: {a: [1, 32, 512], b: [256, 16, 16], scales: [256, 16]}, attrs: {block_size: 32}}
  - op: rotary_embedding
    shapes: {x: [1, 4, 32, 128], cos_cache: [1024, 64], sin_cache: [1024, 64], position_ids: [1, 32]}
  - {op: attention, shapes: {q: [1, 4, 32, 128], k: [1, 2, 32, 128], v: [1, 2, 32, 128]}, attrs: {causal: true}}
  # The 600th token.
  - {op: matmul_nbits, shapes: {a: [1, 1, 512], b: [256, 16, 16], scales: [256, 16]}, attrs: {block_size: 32}}
  - {op: attention, shapes: {q: [1, 4, 1, 128], k: [1, 2, 600, 128], v: [1, 2, 600, 128]}, attrs: {causal: true}}
