format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: local_response_norm
    check: forward
    verdicts: [special]
    when: any_nan(x) or largest_magnitude(x) > 1e18
    cause: pow-is-exp-of-log
    reason: The vector pow is exp(b * log(a)), with the clamped exp. A base that is not positive gives junk, such as 2.4e38 for (-2)², and so do NaN, infinity and overflow.
    source: src/layer/x86/avx512_mathfun.h, pow512_ps, and its twins for AVX and SSE
    case:
      inputs:
        x: [[[[inf, inf, inf, inf, inf, inf, inf, inf]], [[1, 1, 1, 1, 1, 1, 1, 1]]]]
      attrs: {size: 3}
