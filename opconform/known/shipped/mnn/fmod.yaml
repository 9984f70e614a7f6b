format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: fmod
    check: forward
    route: [expr.mod/NCHW, expr.mod/NC4HW4, expr.mod/NHWC, expr.mod/NCHW/4 threads]
    verdicts: [wrong_value]
    when: not is_floating(a) and some(((a < 0) != (b < 0)) & (a % b != 0))
    severity: intended
    cause: integer-mod-has-the-sign-of-the-divisor
    reason: BinaryModInt gives an int32 result the sign of the divisor, not of the dividend.
    source: source/backend/cpu/BinaryUtils.hpp, BinaryModInt, whose comment cites ONNX Runtime's Modulus; ModTestInt in test/op/BinaryOPTest.cpp expects this sign
    case:
      inputs:
        a: {dtype: int32, values: [9]}
        b: {dtype: int32, values: [-6]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: fmod
    check: forward
    route: [expr.mod/NCHW, expr.mod/NC4HW4, expr.mod/NHWC, expr.mod/NCHW/4 threads, converter]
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
    op: fmod
    check: forward
    route: [expr.mod/NCHW, expr.mod/NC4HW4, expr.mod/NHWC, expr.mod/NCHW/4 threads, converter]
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
    op: fmod
    check: forward
    route: [expr.mod/NC4HW4]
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
    op: fmod
    check: forward
    route: [expr.mod/NC4HW4, expr.mod/NC4HW4/fp16]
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
    isa: [x86, arm]
    op: fmod
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: is_floating(a) and some((((a < 0) != (b < 0)) & (a % b != 0)) | (a - rounded(rounded(a / b, 'float32') // 1 * b, 'float32') != a % b))
    cause: converter-swaps-the-two-remainders
    reason: Mod with fmod=1 becomes FLOORMOD, which has the sign of the divisor and rounds its quotient.
    source: tools/converter/source/onnx/BinaryOpOnnx.cpp, BinaryOpOnnx::run
    case:
      inputs:
        a: [-1]
        b: [3]
