format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: pow
    check: forward
    verdicts: [wrong_value, special]
    when: (prod(shape(y)[max(rank(y) - 3, int(rank(y) > 2)):]) >= 4 or shape(y)[int(rank(y) > 4)] % 4 == 0) and (lowest(a) < 1.2e-38 or any_nonfinite(a, b) or some(a ** b > 2.4e38))
    cause: pow-is-exp-of-log
    reason: The vector pow is exp(b * log(a)), with the clamped exp. A base that is not positive gives junk, such as 2.4e38 for (-2)², and so do NaN, infinity and overflow.
    source: src/layer/x86/avx512_mathfun.h, pow512_ps, and its twins for AVX and SSE
    case:
      inputs:
        a: [-2, -2, -2, -2]
        b: [2, 2, 2, 2]
