format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    op: adamw_step
    check: forward
    route: [AdamWeightDecayFp32]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: size(param) < 15
    isa: [avx512]
    cause: adam-loop-bound-wraps
    reason: The AVX-512 loop's bound is end - 15 in a size_t, which wraps for fewer than 15 elements, so the loop runs past every buffer.
    source: fp32/adam_fp32_simd.h.in, AdamWeightDecayFp32
    case:
      inputs:
        param: [0]
        grad: [0]
        m: [0]
        v: [0]
      attrs: {lr: 1, beta1: 0, beta2: 0}
