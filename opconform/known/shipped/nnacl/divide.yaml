format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: divide
    check: forward
    route: ["CreateKernel(DivFusion)/constant b"]
    verdicts: [crash]
    when: size(a) == 0 and size(b) > 1
    cause: constant-broadcast-overruns-an-empty-buffer
    reason: A size of 0 against 1 is broadcast to 1, so a constant b is tiled into a buffer of 0 bytes.
    source: kernel/arithmetic.c, UpdateArithmeticParameter and ArithmeticBroadCastConstTensor
    case:
      inputs:
        a: {shape: [0, 1]}
        b: [0, 0]

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: divide
    check: forward
    route: ["CreateKernel(DivFusion)", "CreateKernel(DivFusion)/3 tasks", "CreateKernel(DivFusion)/constant b"]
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
    isa: [x86, arm]
    op: divide
    check: forward
    route: ["CreateKernel(DivFusion)", "CreateKernel(DivFusion)/3 tasks", "CreateKernel(DivFusion)/constant b"]
    verdicts: [rejected]
    when: not is_floating(a) and size(a) != 1 and size(b) != 1
    cause: int32-divide-lacks-its-function
    reason: The kernel is registered for int32, but has an int32 function only for a scalar operand.
    source: kernel/arithmetic.c, InitArithmeticRunFunction
    case:
      inputs:
        a: {dtype: int32, values: [4, 6]}
        b: {dtype: int32, values: [2, 2]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: divide
    check: forward
    route: ["CreateKernel(DivFusion)", "CreateKernel(DivFusion)/3 tasks", "CreateKernel(DivFusion)/constant b"]
    verdicts: [crash]
    when: not is_floating(a) and some((a == -2147483648) & (b == -1))
    severity: edge
    cause: divide-traps-on-int-min
    reason: The scalar code divides -2147483648 by -1 unchecked, and dies of SIGFPE.
    source: fp32/div_fp32.c, ElementOptDivInt
    case:
      inputs:
        a: {dtype: int32, values: -2147483648}
        b: {dtype: int32, values: -1}

  - backend: nnacl
    versions: [2.10.0]
    isa: [arm]
    op: divide
    check: forward
    route: ["CreateKernel(DivFusion)", "CreateKernel(DivFusion)/3 tasks", "CreateKernel(DivFusion)/constant b"]
    verdicts: [wrong_value]
    when: is_floating(a) and size(a) >= 4 and shape(a) != shape(b) and some(isfinite(b) & (abs(b) > 2**126))
    severity: edge
    cause: fast-math-divides-by-a-reciprocal
    reason: >-
      The NEON code multiplies by the reciprocal of a single divisor. Above 2^126 that is subnormal and is flushed, so
      every quotient is 0.
    source: fp32/div_fp32_simd.h.in, ElementOptDivNum1; CMakeLists.txt builds for ARM with -ffast-math
    case:
      inputs:
        a: [3e38, 3e38, 3e38, 3e38]
        b: 1e38
