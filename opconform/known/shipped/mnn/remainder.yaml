format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: remainder
    check: forward
    route: [expr.floormod/NCHW, expr.floormod/NC4HW4, expr.floormod/NHWC, expr.floormod/NCHW/4 threads]
    verdicts: [wrong_value]
    when: not is_floating(a) and some(((a < 0) != (b < 0)) & (a % b != 0))
    cause: integer-floormod-truncates
    reason: BinaryFloorMod floors an int32 quotient that division has already truncated.
    source: source/backend/cpu/BinaryUtils.hpp, BinaryFloorMod
    case:
      inputs:
        a: {dtype: int32, values: [8]}
        b: {dtype: int32, values: [-9]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: remainder
    check: forward
    route: [expr.floormod/NCHW, expr.floormod/NC4HW4, expr.floormod/NHWC, expr.floormod/NCHW/4 threads]
    verdicts: [wrong_value, special]
    when: is_floating(a) and some(a - rounded(rounded(a / b, 'float32') // 1 * b, 'float32') != a % b)
    cause: floormod-rounds-its-quotient
    reason: BinaryFloorMod is x - floor(x / y) * y in float32, so it can have the wrong sign, its error grows with the quotient, and y = inf gives NaN.
    source: source/backend/cpu/BinaryUtils.hpp, BinaryFloorMod. docs/pymnn/expr.md promises the sign of the divisor
    case:
      inputs:
        a: [13.5]
        b: [0.3]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: remainder
    check: forward
    route: [expr.floormod/NCHW, expr.floormod/NC4HW4, expr.floormod/NHWC, expr.floormod/NCHW/4 threads]
    verdicts: [wrong_value, special]
    # On ARM the product and the subtraction are one fused step.
    when: is_floating(a) and some(rounded(a - rounded(a / b, 'float32') // 1 * b, 'float32') != rounded(a % b, 'float32'))
    cause: floormod-rounds-its-quotient
    reason: BinaryFloorMod is x - floor(x / y) * y in float32, so it can have the wrong sign, its error grows with the quotient, and y = inf gives NaN.
    source: source/backend/cpu/BinaryUtils.hpp, BinaryFloorMod. docs/pymnn/expr.md promises the sign of the divisor
    case:
      inputs:
        a: [13.5]
        b: [0.3]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: remainder
    check: forward
    route: [expr.floormod/NCHW/fp16, expr.floormod/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: some(isfinite(a / b) & (rounded(a - rounded(a / b, 'float32') // 1 * b, 'float16') != rounded(a % b, 'float16')))
    cause: floormod-rounds-its-quotient
    reason: The float16 kernel is x - floor(x / y) * y in float32, so a large quotient that rounds up to a whole number gives the wrong sign.
    source: source/backend/arm82/Arm82Binary.cpp, Arm82BinaryWrap of BinaryFloorMod. docs/pymnn/expr.md promises the sign of the divisor
    case:
      inputs:
        a: {dtype: float16, values: [796]}
        b: {dtype: float16, values: [0.01]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: remainder
    check: forward
    route: [numpy.remainder/NCHW, numpy.remainder/NCHW/4 threads, numpy.remainder/NCHW/fp16]
    verdicts: [wrong_value, special]
    when: is_floating(a) and some(((a < 0) != (b < 0)) & (a % b != 0))
    severity: intended
    cause: numpy-remainder-is-mod
    reason: MNN.numpy.remainder is an alias of mod, so a float result has the sign of the dividend.
    source: docs/pymnn/numpy.md, remainder, which says that it wraps expr.mod
    case:
      inputs:
        a: [3]
        b: [-2]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: remainder
    check: forward
    route: [expr.floormod/NCHW, expr.floormod/NC4HW4, expr.floormod/NHWC, numpy.remainder/NCHW, expr.floormod/NCHW/4 threads, numpy.remainder/NCHW/4 threads, converter]
    verdicts: [crash]
    when: not is_floating(a) and some((a == -2 ** 31) & (b == -1))
    severity: edge
    cause: integer-division-overflow-traps
    reason: The int32 division is unguarded, so -2^31 over -1 dies of SIGFPE.
    source: source/backend/cpu/BinaryUtils.hpp, BinaryRealDiv, BinaryModInt and BinaryFloorMod
    case:
      inputs:
        a: {dtype: int32, values: [-2147483648]}
        b: {dtype: int32, values: [-1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: remainder
    check: forward
    route: [expr.floormod/NCHW, expr.floormod/NC4HW4, expr.floormod/NHWC, numpy.remainder/NCHW, expr.floormod/NCHW/4 threads, numpy.remainder/NCHW/4 threads, converter]
    verdicts: [crash]
    when: not is_floating(a) and any_zero(b) and size(y) > 0
    severity: intended
    cause: integer-divisor-of-zero-traps
    reason: The int32 division is unguarded, so a divisor of 0, which the docs forbid, dies of SIGFPE.
    source: docs/pymnn/expr.md, divide, mod and floormod
    case:
      inputs:
        a: {dtype: int32, values: [1]}
        b: {dtype: int32, values: [0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: remainder
    check: forward
    route: [expr.floormod/NC4HW4]
    verdicts: [crash]
    when: not is_floating(a) and rank(y) >= 2 and shape(y)[1] % 4 != 0 and (size(b) > 1 or size(a) == 1)
    cause: integer-division-of-padding-lanes
    reason: CPUBinary also divides the lanes that pad the channels, whose divisor is 0, and dies of SIGFPE.
    source: source/backend/cpu/CPUBinary.cpp, CPUBinary::onResize
    case:
      inputs:
        a: {dtype: int32, values: [[1]]}
        b: {dtype: int32, values: [[1]]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: remainder
    check: forward
    route: [expr.floormod/NC4HW4, expr.floormod/NC4HW4/fp16]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: any([size(one) == 1 and rank(one) > rank(other) and prod(shape(other)[:2]) > 1 for one in inputs for other in inputs])
    unstable: true
    cause: packed-operand-not-repacked-beside-one-element
    reason: Beside an operand of one element and higher rank, the other is not repacked, so it is read out of order and out of bounds.
    source: source/geometry/GeometryBinary.cpp, GeometryBinary::onCompute (the shortcut for 1 == inputL0 || 1 == inputL1)
    case:
      inputs:
        a: [[[2]]]
        b: [[1, 1], [6, 6]]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: remainder
    check: forward
    route: [expr.floormod/NCHW, expr.floormod/NHWC, expr.floormod/NC4HW4, numpy.remainder/NCHW, expr.floormod/NCHW/4 threads, numpy.remainder/NCHW/4 threads, converter]
    verdicts: [wrong_value]
    when: not is_floating(a) and some((a == -2 ** 31) & (b == -1))
    severity: edge
    cause: integer-division-overflow-traps
    reason: The int32 division is unguarded. On ARM -2^31 over -1 does not trap, but the remainder is wrong.
    source: source/backend/cpu/BinaryUtils.hpp, BinaryRealDiv, BinaryModInt and BinaryFloorMod
    case:
      inputs:
        a: {dtype: int32, values: [-2147483648]}
        b: {dtype: int32, values: [-1]}
