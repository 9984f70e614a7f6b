format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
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
    isa: [x86, arm]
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
