format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: reduce_max
    check: forward
    verdicts: [special]
    when: any_nan(x)
    cause: comparisons-lose-nan
    reason: A maximum, a minimum or a sign is found by comparisons that are false for NaN, so a NaN input gives a number.
    source: src/layer/x86/reduction_functor.h
    case:
      inputs:
        x: [0, nan, 0]
      attrs: {axes: [0]}

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: reduce_max
    check: forward
    verdicts: [special]
    when: some(row_max(x, axes) == -inf)
    cause: extreme-starts-from-flt-max
    reason: A maximum starts from, or is padded with, -FLT_MAX, and a minimum starts from FLT_MAX. That wins over an infinity.
    source: src/layer/x86/reduction_fp32.h; src/layer/pooling.cpp, Pooling::make_padding
    case:
      inputs:
        x: [-inf]
      attrs: {axes: [0]}
