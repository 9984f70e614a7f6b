format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: remainder
    check: forward
    route: ["CreateKernel(FloorMod)/constant b"]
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
    op: remainder
    check: forward
    route: ["CreateKernel(FloorMod)/3 tasks", "CreateKernel(FloorMod)", "CreateKernel(FloorMod)/constant b", ElementFloorModInt]
    verdicts: [crash]
    when: not is_floating(a) and some((a == -2147483648) & (b == -1))
    severity: edge
    cause: floor-mod-traps-on-int-min
    reason: The int32 remainder of -2147483648 by -1 dies of SIGFPE, though it is 0.
    source: fp32/arithmetic_fp32.c, ElementFloorModInt and its Opt twin
    case:
      inputs:
        a: {dtype: int32, values: -2147483648}
        b: {dtype: int32, values: -1}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: remainder
    check: forward
    route: ["CreateKernel(FloorMod)", "CreateKernel(FloorMod)/3 tasks", "CreateKernel(FloorMod)/constant b", ElementFloorMod]
    verdicts: [wrong_value, special]
    when: is_floating(a) and (any_infinite(b) or some((b != 0) & ((abs(a / b) > 2**23) | (abs(a) + abs(b) > 3.4e38) | (rounded(a / b, 'float32') // 1 != a // b))))
    cause: floor-mod-rounds-its-quotient
    reason: It is a - floor(a / b) * b in float32, which is wrong if the quotient rounds too far, and NaN if b is infinite.
    source: fp32/arithmetic_fp32.c, ElementFloorMod and its Opt twin
    case:
      inputs:
        a: 1e9
        b: 3

  - backend: nnacl
    versions: [2.10.0]
    isa: [arm]
    op: remainder
    check: forward
    route: ["CreateKernel(FloorMod)", "CreateKernel(FloorMod)/3 tasks", "CreateKernel(FloorMod)/constant b"]
    verdicts: [wrong_value]
    when: >-
      is_floating(a) and size(a) >= 4 and shape(a) != shape(b) and
      some(isfinite(a / b) & isfinite(b) & ((abs(b) > 2**126) | (rounded(a * rounded(1 / b, 'float32'), 'float32') // 1 != a // b)))
    cause: fast-math-divides-by-a-reciprocal
    reason: >-
      The vectorised loop multiplies by the reciprocal of a single divisor, which can leave a whole quotient just too small:
      41 % 41 is 41. Above 2^126 the reciprocal is flushed to 0.
    source: fp32/arithmetic_fp32.c, ElementOptFloorMod; CMakeLists.txt builds for ARM with -ffast-math
    case:
      inputs:
        a: [41, 41, 41, 41, 41]
        b: 41
