format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: maximum
    check: forward
    verdicts: [special]
    when: any_nan(a, b)
    cause: comparisons-lose-nan
    reason: A maximum, a minimum or a sign is found by comparisons that are false for NaN, so a NaN input gives a number.
    source: src/layer/x86/binaryop_functor.h
    case:
      inputs:
        a: [nan, 0, nan, 0]
        b: [0, nan, 0, nan]
