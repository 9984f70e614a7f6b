format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: floor_divide
    check: forward
    route: [floordiv, floordiv/f, floordiv/prefilled, floordiv/view, SameDiff.FloorDivOp, floordiv/3 threads]
    verdicts: [wrong_value]
    when: not is_floating(a) and some(((a < 0) != (b < 0)) & (a % b != 0))
    cause: floordiv-truncates-integers
    reason: An integer quotient is truncated before it is floored, so a negative one is rounded toward zero.
    source: libnd4j/include/ops/ops.h, FloorDiv
    case:
      inputs:
        a: {dtype: int32, values: -1}
        b: {dtype: int32, values: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: floor_divide
    check: forward
    route: [floordiv, floordiv/f, floordiv/prefilled, floordiv/view, SameDiff.FloorDivOp, floordiv/3 threads]
    verdicts: [crash]
    when: not is_floating(a) and any_zero(b)
    severity: edge
    cause: integer-floor-divide-traps
    reason: Integers are divided with no check, so a divisor of 0 kills the JVM.
    source: libnd4j/include/ops/ops.h, FloorDiv
    case:
      inputs:
        a: {dtype: int32, values: 1}
        b: {dtype: int32, values: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: floor_divide
    check: forward
    route: [floordiv, floordiv/f, floordiv/prefilled, floordiv/view, SameDiff.FloorDivOp, floordiv/3 threads]
    verdicts: [crash]
    when: not is_floating(a) and lowest(a) in [-2 ** 31, -2 ** 63] and lowest(b) < 0 and smallest_magnitude(b) <= 1
    severity: edge
    cause: integer-floor-divide-traps
    reason: Integers are divided with no check, so the lowest int32 or int64 over -1 kills the JVM.
    source: libnd4j/include/ops/ops.h, FloorDiv
    case:
      inputs:
        a: {dtype: int32, values: -2147483648}
        b: {dtype: int32, values: -1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: floor_divide
    check: invalid
    route: ["infer: floordiv.calculateOutputShape"]
    breaks: shapes_broadcast
    verdicts: [accepted]
    severity: intended
    cause: broadcast-shape-function-defers-its-check
    reason: The shape function ignores a failed broadcast.
    source: libnd4j/include/ops/declarable/impl/BroadcastableOp.cpp, calculateOutputShape ("in this case we'll throw exception later")
    case:
      inputs:
        a: [1, 2, 3]
        b: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: floor_divide
    check: forward
    route: [floordiv, floordiv/f, floordiv/view, floordiv/prefilled, SameDiff.FloorDivOp, floordiv/3 threads]
    verdicts: [wrong_shape]
    when: "[1, 1] in [shape(a), shape(b)] and 1 in [rank(a), rank(b)] and size(y) > 1"
    cause: broadcast-shape-takes-a-1x1-matrix-for-a-scalar
    reason: The shape function takes a 1 x 1 matrix for a scalar, so beside a vector the result loses an axis.
    source: libnd4j/include/ops/declarable/impl/BroadcastableOp.cpp, calculateOutputShape. The Javadoc of NDMath promises NumPy's rules
    case:
      inputs:
        a: [1, 2]
        b: [[3]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: floor_divide
    check: infer
    route: [floordiv.calculateOutputShape]
    verdicts: [wrong_shape]
    when: "[1, 1] in [shape(a), shape(b)] and 1 in [rank(a), rank(b)] and size(y) > 1"
    cause: broadcast-shape-takes-a-1x1-matrix-for-a-scalar
    reason: The shape function takes a 1 x 1 matrix for a scalar, so beside a vector the result loses an axis.
    source: libnd4j/include/ops/declarable/impl/BroadcastableOp.cpp, calculateOutputShape. The Javadoc of NDMath promises NumPy's rules
    case:
      inputs:
        a: [1, 2]
        b: [[3]]
