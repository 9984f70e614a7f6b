format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: clip
    check: forward
    route: [HardTanh]
    verdicts: [rejected]
    when: min >= max
    severity: intended
    cause: hard-tanh-refuses-equal-bounds
    reason: HardTanh demands min < max, so it refuses equal bounds.
    source: "fp32/activation_fp32.c, HardTanh: a guard on max_val <= min_val"
    case:
      inputs:
        x: 0
      attrs: {min: 3.0, max: 3.0}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: clip
    check: forward
    route: [Fp32Clip, HardTanh]
    verdicts: [special]
    when: any_nan(x) and size(x) >= 4
    cause: simd-clamp-drops-nan
    reason: x86's SIMD max and min drop NaN, so it becomes the lower bound; the scalar tail keeps it.
    source: intrinsics/ms_simd_instructions.h, SIMD_CLAMP_F32 and SIMD_CLAMP_N_F32
    case:
      inputs:
        x: [nan, 0, 0, 0]
      attrs: {min: 0.0, max: 0.0}

  - backend: nnacl
    versions: [2.10.0]
    isa: [arm]
    op: clip
    check: forward
    route: [Fp32Clip, HardTanh]
    verdicts: [special]
    when: any_nan(x) and size(x) % 4 != 0
    cause: fast-math-clamp-drops-nan
    reason: The compiler assumes that there is no NaN, so the scalar tail turns it into a bound. The NEON code keeps it.
    source: fp32/activation_fp32.c, Fp32Clip and HardTanh; CMakeLists.txt builds for ARM with -ffast-math
    case:
      inputs:
        x: nan
      attrs: {min: 0, max: 1}
