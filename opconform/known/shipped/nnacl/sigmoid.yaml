format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: sigmoid
    check: forward
    route: [Sigmoid]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamp-drops-nan
    reason: The exponential's clamp turns NaN into its upper limit, so the result is 0.
    source: intrinsics/ms_simd_instructions.h, simd_exp32, simd_exp32_f32 and their SIMD twins
    case:
      inputs:
        x: nan

  - backend: nnacl
    versions: [2.10.0]
    isa: [arm]
    op: sigmoid
    check: forward
    route: [Sigmoid]
    verdicts: [special]
    when: any_nan(x) and size(x) % 4 != 0
    cause: exp-clamp-drops-nan
    reason: In the scalar tail, the exponential's clamp turns NaN into its upper limit, so the result is 0. The NEON code keeps NaN.
    source: intrinsics/ms_simd_instructions.h, simd_exp32 and simd_exp32_f32
    case:
      inputs:
        x: nan

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: sigmoid
    check: gradient
    route: [SigmoidGrad]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamp-drops-nan
    reason: The exponential's clamp turns NaN into its upper limit, so the output is 0, and the gradient with it.
    source: intrinsics/ms_simd_instructions.h, simd_exp32, simd_exp32_f32 and their SIMD twins
    case:
      inputs:
        x: nan
      dy: 0

  - backend: nnacl
    versions: [2.10.0]
    isa: [arm]
    op: sigmoid
    check: gradient
    route: [SigmoidGrad]
    verdicts: [special]
    when: any_nan(x) and size(x) % 4 != 0
    cause: exp-clamp-drops-nan
    reason: In the scalar tail, the exponential's clamp turns NaN into its upper limit, so the output is 0, and the gradient with it. The NEON code keeps NaN.
    source: intrinsics/ms_simd_instructions.h, simd_exp32 and simd_exp32_f32
    case:
      inputs:
        x: nan
      dy: 0
