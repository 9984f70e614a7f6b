format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: hard_sigmoid
    check: forward
    route: [HSigmoid]
    verdicts: [special]
    when: any_nan(x)
    cause: hard-sigmoid-drops-nan
    reason: NaN becomes 0, since the clamp drops it.
    source: fp32/activation_fp32.c, HSigmoid
    case:
      inputs:
        x: nan
      attrs: {alpha: 0.16666666666666666, beta: 0.5}

  - backend: nnacl
    versions: [2.10.0]
    isa: [arm]
    op: hard_sigmoid
    check: forward
    route: [HSigmoid]
    verdicts: [special]
    when: any_nan(x) and size(x) % 4 != 0
    cause: hard-sigmoid-drops-nan
    reason: In the scalar tail NaN becomes 1, since the clamp drops it. The NEON code keeps NaN.
    source: fp32/activation_fp32.c, HSigmoid
    case:
      inputs:
        x: nan
      attrs: {alpha: 0.16666666666666666, beta: 0.5}
