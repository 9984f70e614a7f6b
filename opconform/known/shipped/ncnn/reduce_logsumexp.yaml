format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: reduce_logsumexp
    check: forward
    verdicts: [special]
    when: any_nan(x)
    cause: exp-loses-nan
    reason: The clamp in the vector exp turns NaN into one of its ends, so a NaN input gives a number.
    source: src/layer/x86/avx512_mathfun.h, exp512_ps, and its twins for AVX and SSE
    case:
      inputs:
        x: [0, nan, 0, 0]
      attrs: {axes: [0]}

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: reduce_logsumexp
    check: forward
    verdicts: [wrong_value, special]
    when: some(abs(row_max(x, axes)) > 78)
    cause: logsumexp-is-naive
    reason: LogSumExp does not subtract the maximum, so it overflows above 88 and gives -inf below -87.
    source: src/layer/x86/reduction_functor.h, reduction_op_sumexp
    case:
      inputs:
        x: [100]
      attrs: {axes: [0]}
