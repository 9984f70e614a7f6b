format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: exp
    check: forward
    route: ["CreateKernel(ExpFusion)", "CreateKernel(ExpFusion)/3 tasks", ExpFp32]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamp-drops-nan
    reason: The clamp on the input turns NaN into its upper limit, so the result is infinity.
    source: intrinsics/ms_simd_instructions.h, simd_exp32, simd_exp32_f32 and their SIMD twins
    case:
      inputs:
        x: nan

  - backend: nnacl
    versions: [2.10.0]
    isa: [arm]
    op: exp
    check: forward
    route: [ExpFp32, "CreateKernel(ExpFusion)", "CreateKernel(ExpFusion)/3 tasks"]
    verdicts: [wrong_value, special]
    when: size(x) >= 4 and some((x > 88.3) & (x < 88.73))
    severity: edge
    cause: fast-math-exp-overflows-early
    reason: >-
      The NEON code doubles its result last, to keep 2^128 out of it, but the compiler doubles the power of two first.
      So just below the point of overflow, as at 88.6, the result is already infinity.
    source: intrinsics/ms_simd_neon_instructions.h, VexpFp32; CMakeLists.txt builds for ARM with -ffast-math
    case:
      inputs:
        x: [88.6, 88.6, 88.6, 88.6]

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: exp
    check: forward
    route: [ExpFp32, "CreateKernel(ExpFusion)", "CreateKernel(ExpFusion)/3 tasks"]
    verdicts: [wrong_value, special]
    when: some((x > 88.3) & (x < 88.73))
    severity: edge
    cause: scalar-exp-overflows-early
    reason: Just below the point of overflow, as at 88.6, the result is already infinity.
    source: intrinsics/ms_simd_instructions.h, simd_exp32
    case:
      inputs:
        x: [88.6]
