format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: hard_swish
    check: forward
    route: [HardSwish, HardSwish/packed]
    verdicts: [wrong_value]
    when: prod(shape(x)[max(rank(x) - 3, int(rank(x) > 2)):]) % 4 > 0 and some(x == -3) and (rank(x) > 2 or size(x) > 10000 or -3 in values(x)[-3:])
    error: 1.0e-07
    cause: hard-sigmoid-tail-is-not-clamped
    reason: The scalar loop compares x with the rounded -beta / alpha instead of clamping the result. At that point the gate is a little below 0.
    source: src/layer/x86/hardsigmoid_fp32.h and hardswish_fp32.h
    case:
      inputs:
        x: [-3]

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [avx2]
    op: hard_swish
    check: forward
    route: [HardSwish/bf16]
    verdicts: [wrong_value]
    when: prod(shape(x)[max(rank(x) - 3, int(rank(x) > 2)):]) % 4 > 0 and some(x == -3) and (rank(x) > 2 or size(x) > 10000 or -3 in values(x)[-3:])
    error: 1.0e-07
    cause: hard-sigmoid-tail-is-not-clamped
    reason: The scalar loop compares x with the rounded -beta / alpha instead of clamping the result. At that point the gate is a little below 0.
    source: src/layer/x86/hardsigmoid_fp32.h and hardswish_fp32.h
    case:
      dtype: bfloat16
      inputs:
        x: [-3]
