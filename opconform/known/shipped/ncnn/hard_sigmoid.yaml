format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: hard_sigmoid
    check: forward
    verdicts: [special]
    when: any_nan(x)
    cause: comparisons-lose-nan
    reason: A maximum, a minimum or a sign is found by comparisons that are false for NaN, so a NaN input gives a number.
    source: src/layer/x86/hardsigmoid_fp32.h
    case:
      inputs:
        x: [nan, nan, nan, nan]

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: hard_sigmoid
    check: forward
    route: [HardSigmoid, HardSigmoid/packed]
    verdicts: [wrong_value]
    when: prod(shape(x)[max(rank(x) - 3, int(rank(x) > 2)):]) % 4 > 0 and some(abs(x * alpha + beta) < 2e-7) and (rank(x) > 2 or size(x) > 10000 or any(abs(each * alpha + beta) < 2e-7 for each in values(x)[-3:]))
    error: 1.0e-07
    cause: hard-sigmoid-tail-is-not-clamped
    reason: The scalar loop compares x with the rounded -beta / alpha instead of clamping the result. At that point the gate is a little below 0.
    source: src/layer/x86/hardsigmoid_fp32.h and hardswish_fp32.h
    case:
      inputs:
        x: [-2.5]
