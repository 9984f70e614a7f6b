format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: hard_sigmoid
    check: forward
    route: [HSigmoid]
    verdicts: [special]
    when: any_nan(x)
    cause: hard-sigmoid-drops-nan
    reason: The clamp drops NaN, so the result is 0 on x86 and 1 on ARM.
    source: fp32/activation_fp32.c, HSigmoid
    case:
      inputs:
        x: nan
      attrs: {alpha: 0.16666666666666666, beta: 0.5}
