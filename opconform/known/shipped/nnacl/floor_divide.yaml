format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: floor_divide
    check: forward
    route: ["CreateKernel(FloorDiv)/constant b"]
    verdicts: [crash]
    when: size(a) == 0 and size(b) > 1
    cause: constant-broadcast-overruns-an-empty-buffer
    reason: A size of 0 against 1 is broadcast to 1, so a constant b is tiled into a buffer of 0 bytes.
    source: kernel/arithmetic.c, UpdateArithmeticParameter and ArithmeticBroadCastConstTensor
    case:
      inputs:
        a: {shape: [0]}
        b: [[0], [0]]

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: floor_divide
    check: forward
    route: ["CreateKernel(FloorDiv)", "CreateKernel(FloorDiv)/3 tasks", "CreateKernel(FloorDiv)/constant b", ElementFloorDivInt]
    verdicts: [wrong_value]
    when: not is_floating(a) and some(((a < 0) != (b < 0)) & (a % b != 0))
    cause: int32-floor-divide-truncates
    reason: An integer quotient is truncated towards zero, not rounded down.
    source: fp32/arithmetic_fp32.c, ElementFloorDivInt and its Opt twin
    case:
      inputs:
        a: {dtype: int32, values: 1}
        b: {dtype: int32, values: -2}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: floor_divide
    check: forward
    route: ["CreateKernel(FloorDiv)", "CreateKernel(FloorDiv)/3 tasks", "CreateKernel(FloorDiv)/constant b", ElementFloorDivInt]
    verdicts: [wrong_value]
    when: not is_floating(a) and size(y) >= 4 and largest_magnitude(a) > 8e6
    cause: simd-divides-integers-in-float32
    reason: The SIMD code divides integers in float32, which rounds those above 2^24.
    source: intrinsics/ms_simd_avx_instructions.h, MS_DIV256_EPI32 and its twins
    case:
      inputs:
        a: {dtype: int32, values: [16777217, 16777217, 16777217, 16777217]}
        b: {dtype: int32, values: 1}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: floor_divide
    check: forward
    route: ["CreateKernel(FloorDiv)", "CreateKernel(FloorDiv)/3 tasks", "CreateKernel(FloorDiv)/constant b", ElementFloorDivInt]
    verdicts: [crash]
    when: not is_floating(a) and some((a == -2147483648) & (b == -1))
    severity: edge
    cause: floor-divide-traps-on-int-min
    reason: The scalar code divides -2147483648 by -1 unchecked, and dies of SIGFPE.
    source: fp32/arithmetic_fp32.c, ElementFloorDivInt and its Opt twin
    case:
      inputs:
        a: {dtype: int32, values: -2147483648}
        b: {dtype: int32, values: -1}

  - backend: nnacl
    versions: [2.10.0]
    isa: [arm]
    op: floor_divide
    check: forward
    route: ["CreateKernel(FloorDiv)", "CreateKernel(FloorDiv)/3 tasks", "CreateKernel(FloorDiv)/constant b"]
    verdicts: [wrong_value]
    when: >-
      is_floating(a) and size(a) >= 5 and shape(a) != shape(b) and
      some(isfinite(a / b) & isfinite(b) & ((abs(b) > 2**126) | (rounded(a * rounded(1 / b, 'float32'), 'float32') // 1 != a // b)))
    cause: fast-math-divides-by-a-reciprocal
    reason: >-
      The vectorised loop multiplies by the reciprocal of a single divisor, which can leave a whole quotient just too small:
      41 // 41 is 0. Above 2^126 the reciprocal is flushed to 0.
    source: fp32/arithmetic_fp32.c, ElementOptFloorDiv; CMakeLists.txt builds for ARM with -ffast-math
    case:
      inputs:
        a: [41, 41, 41, 41, 41]
        b: 41
