format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: divide
    check: forward
    route: [divide, divide/f, divide/prefilled, divide/view, SameDiff.DivOp, divide/3 threads]
    verdicts: [crash]
    when: not is_floating(a) and any_zero(b)
    severity: edge
    cause: integer-divide-traps
    reason: Integers are divided with no check, so a divisor of 0 kills the JVM.
    source: libnd4j/include/ops/ops.h, Divide
    case:
      inputs:
        a: {dtype: int32, values: 1}
        b: {dtype: int32, values: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: divide
    check: forward
    route: [divide, divide/f, divide/prefilled, divide/view, SameDiff.DivOp, divide/3 threads]
    verdicts: [crash]
    when: not is_floating(a) and lowest(a) in [-2 ** 31, -2 ** 63] and lowest(b) < 0 and smallest_magnitude(b) <= 1
    severity: edge
    cause: integer-divide-traps
    reason: Integers are divided with no check, so the lowest int32 or int64 over -1 kills the JVM.
    source: libnd4j/include/ops/ops.h, Divide
    case:
      inputs:
        a: {dtype: int32, values: -2147483648}
        b: {dtype: int32, values: -1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: divide
    check: gradient
    route: [divide_bp, divide_bp/f, divide_bp/prefilled, divide_bp/view, SameDiff.DivOp, divide_bp/3 threads]
    parts: [db]
    verdicts: [wrong_value, special]
    when: size(b) == 1 and rank(b) <= 2 and size(a) != 1
    cause: divide-bp-multiplies-sums-for-a-scalar
    reason: For a divisor of one element, db is computed from sum(dy) * sum(a) in place of sum(dy * a).
    source: libnd4j/include/ops/declarable/generic/broadcastable/divide.cpp, divide_bp
    case:
      inputs:
        a: [1, 2, 3]
        b: 2
      dy: [1, 1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: divide
    check: invalid
    route: ["infer: divide.calculateOutputShape"]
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
    op: divide
    check: forward
    route: [divide, divide/f, divide/view, divide/prefilled, SameDiff.DivOp, divide/3 threads]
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
    op: divide
    check: infer
    route: [divide.calculateOutputShape]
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
    op: divide
    check: gradient
    route: [divide_bp, divide_bp/f, divide_bp/view, divide_bp/prefilled, SameDiff.DivOp, divide_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(a) in ['float16', 'bfloat16'] and size(y) >= 3 * min(size(a), size(b))
    narrow_sums: true
    cause: sum-reduction-held-in-16-bits
    reason: The sum over broadcast axes is held in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/ops/ops.h, Sum
    case:
      dtype: bfloat16
      inputs:
        a: 0
        b: {shape: [512], values: 1}
      dy: {shape: [512], values: 1}
