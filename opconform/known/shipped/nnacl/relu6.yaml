format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: relu6
    check: forward
    route: [Fp32Relu6]
    verdicts: [special]
    when: any_nan(x) and size(x) >= 4
    cause: simd-clamp-drops-nan
    reason: x86's SIMD max and min drop NaN, so it becomes the lower bound; the scalar tail keeps it.
    source: intrinsics/ms_simd_instructions.h, SIMD_CLAMP_F32
    link: https://github.com/mindspore-ai/mindspore/issues/381
    case:
      inputs:
        x: [0, 0, 0, nan]

  - backend: nnacl
    versions: [2.10.0]
    isa: [arm]
    op: relu6
    check: forward
    route: [Fp32Relu6]
    verdicts: [special]
    when: any_nan(x) and size(x) % 4 != 0
    cause: fast-math-clamp-drops-nan
    reason: The compiler assumes that there is no NaN, so the scalar tail turns it into 6. The NEON code keeps it.
    source: fp32/activation_fp32.c, Fp32Relu6; CMakeLists.txt builds for ARM with -ffast-math
    case:
      inputs:
        x: nan
