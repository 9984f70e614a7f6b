format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: pow
    check: forward
    route: [Pow, Pow/f, Pow/prefilled, Pow/view, SameDiff.Pow, Pow/3 threads]
    verdicts: [wrong_value]
    when: not is_floating(a) and (some(abs(a) ** b > 2 ** 23) or lowest(a) < 0 and highest(b) >= 2 ** 24)
    cause: integer-pow-computed-in-float32
    reason: Integers are computed in float32, so powers and exponents above 2^24 lose their low bits.
    source: libnd4j/include/math/platformmath.h, p_pow
    case:
      inputs:
        a: {dtype: int32, values: 19}
        b: {dtype: int32, values: 7}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: pow
    check: gradient
    route: [Pow_bp, Pow_bp/f, Pow_bp/prefilled, Pow_bp/view, SameDiff.Pow, Pow_bp/3 threads]
    parts: [db]
    verdicts: [wrong_value, special]
    when: any_zero(a)
    cause: pow-bp-multiplies-zero-by-log-zero
    reason: For a base of 0, db multiplies 0 by log(0) and is NaN.
    source: libnd4j/include/ops/declarable/generic/broadcastable/pow.cpp, Pow_bp
    case:
      inputs:
        a: 0
        b: 3
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: pow
    check: invalid
    route: ["infer: Pow.calculateOutputShape"]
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
    op: pow
    check: forward
    route: [Pow, Pow/f, Pow/view, Pow/prefilled, SameDiff.Pow, Pow/3 threads]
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
    op: pow
    check: infer
    route: [Pow.calculateOutputShape]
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
    op: pow
    check: gradient
    route: [Pow_bp, Pow_bp/f, Pow_bp/view, Pow_bp/prefilled, SameDiff.Pow, Pow_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(a) in ['float16', 'bfloat16'] and size(y) >= 3 * min(size(a), size(b))
    narrow_sums: true
    cause: sum-reduction-held-in-16-bits
    reason: The sum over broadcast axes is held in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/ops/ops.h, Sum
    case:
      dtype: bfloat16
      inputs:
        a: 1
        b: {shape: [512], values: 1}
      dy: {shape: [512], values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: pow
    check: gradient
    route: [SameDiff.Pow]
    verdicts: [rejected]
    when: "[1, 1] in [shape(a), shape(b)] and 1 in [rank(a), rank(b)] and size(y) > 1"
    cause: broadcast-shape-takes-a-1x1-matrix-for-a-scalar
    reason: The result for a vector and a 1 x 1 matrix loses an axis, so its gradient does not fit.
    source: libnd4j/include/ops/declarable/impl/BroadcastableOp.cpp, calculateOutputShape. The Javadoc of NDMath promises NumPy's rules
    case:
      inputs:
        a: [1, 2]
        b: [[3]]
      dy: [[1, 1]]
