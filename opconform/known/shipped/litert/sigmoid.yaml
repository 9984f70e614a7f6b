format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [avx512]
    op: sigmoid
    check: forward
    route: [LOGISTIC/xnnpack, LOGISTIC/xnnpack/3 threads]
    verdicts: [wrong_value, special]
    when: some((abs(x) > 1e26) & isfinite(x))
    cause: sigmoid-does-not-clamp
    reason: The AVX-512 kernel does not cut its argument off, so above 4e26 its polynomial overflows and the result is NaN.
    source: XNNPACK, src/f32-vsigmoid/avx512f-rr2-lut32-p2-perm2-scalef.c.in
    case:
      inputs:
        x: [1e30]
