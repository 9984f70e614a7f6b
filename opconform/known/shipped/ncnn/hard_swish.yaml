format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: hard_swish
    check: forward
    route: [HardSwish, HardSwish/packed]
    verdicts: [wrong_value]
    when: some(x == -3)
    error: 1.0e-07
    cause: hard-sigmoid-tail-is-not-clamped
    reason: The scalar loop compares x with the rounded -beta / alpha instead of clamping the result. At that point the gate is a little below 0.
    source: src/layer/x86/hardsigmoid_fp32.h and hardswish_fp32.h
    case:
      inputs:
        x: [-3]
