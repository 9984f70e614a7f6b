format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: relu
    check: forward
    route: [Fp32Relu]
    verdicts: [special]
    when: any_nan(x)
    cause: relu-drops-nan
    reason: NaN becomes 0, since the comparison with 0 and x86's max both drop it.
    source: fp32/activation_fp32.c, Fp32Relu
    link: https://github.com/mindspore-ai/mindspore/issues/380
    case:
      inputs:
        x: nan

  - backend: nnacl
    versions: [2.10.0]
    isa: [arm]
    op: relu
    check: forward
    route: [Fp32Relu]
    verdicts: [special]
    when: any_nan(x) and size(x) % 4 != 0
    cause: relu-drops-nan
    reason: In the scalar tail NaN becomes 0, since the comparison with 0 drops it. The NEON code keeps NaN.
    source: fp32/activation_fp32.c, Fp32Relu
    link: https://github.com/mindspore-ai/mindspore/issues/380
    case:
      inputs:
        x: nan
