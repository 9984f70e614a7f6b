format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: sign
    check: forward
    verdicts: [special]
    when: any_nan(x)
    cause: comparisons-lose-nan
    reason: A maximum, a minimum or a sign is found by comparisons that are false for NaN, so a NaN input gives a number.
    source: src/layer/x86/unaryop_functor.h, unary_op_sign
    case:
      inputs:
        x: [nan, nan, nan, nan]
