format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: softplus
    check: forward
    route: [Softplus]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamp-drops-nan
    reason: The exponential's clamp turns NaN into its upper limit, so the result is infinity.
    source: intrinsics/ms_simd_instructions.h, simd_exp32, simd_exp32_f32 and their SIMD twins
    link: https://github.com/mindspore-ai/mindspore/issues/382
    case:
      inputs:
        x: nan

  - backend: nnacl
    versions: [2.10.0]
    isa: [arm]
    op: softplus
    check: forward
    route: [Softplus]
    verdicts: [special]
    when: any_nan(x) and size(x) % 4 != 0
    cause: exp-clamp-drops-nan
    reason: In the scalar tail, the exponential's clamp turns NaN into its upper limit, so the result is infinity. The NEON code keeps NaN.
    source: intrinsics/ms_simd_instructions.h, simd_exp32 and simd_exp32_f32
    link: https://github.com/mindspore-ai/mindspore/issues/382
    case:
      inputs:
        x: nan

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: softplus
    check: gradient
    route: [SoftplusGrad]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamp-drops-nan
    reason: The exponential's clamp turns NaN into its upper limit, so the gradient is 0.
    source: intrinsics/ms_simd_instructions.h, simd_exp32, simd_exp32_f32 and their SIMD twins
    case:
      inputs:
        x: nan
      dy: 0

  - backend: nnacl
    versions: [2.10.0]
    isa: [arm]
    op: softplus
    check: gradient
    route: [SoftplusGrad]
    verdicts: [special]
    when: any_nan(x) and size(x) % 4 != 0
    cause: exp-clamp-drops-nan
    reason: In the scalar tail, the exponential's clamp turns NaN into its upper limit, so the gradient is 0. The NEON code keeps NaN.
    source: intrinsics/ms_simd_instructions.h, simd_exp32 and simd_exp32_f32
    case:
      inputs:
        x: nan
      dy: 0

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: softplus
    check: forward
    route: [Softplus]
    verdicts: [wrong_value]
    when: size(x) >= 4 and lowest(x) < -7
    error: 2e-7
    cause: simd-softplus-lacks-log1p
    reason: The SIMD body takes log(1 + exp(x)), where the tail uses log1p, so a small exp(x) is rounded away.
    source: fp32/activation_fp32_simd.h.in, Softplus
    case:
      inputs:
        x: [-17, -17, -17, -17]
