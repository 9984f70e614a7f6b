format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: multiply
    check: invalid
    route: ["infer: multiply.calculateOutputShape"]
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
    op: multiply
    check: forward
    route: [multiply, multiply/f, multiply/view, multiply/prefilled, SameDiff.MulOp, multiply/3 threads]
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
    op: multiply
    check: infer
    route: [multiply.calculateOutputShape]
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
    op: multiply
    check: gradient
    route: [multiply_bp, multiply_bp/f, multiply_bp/view, multiply_bp/prefilled, SameDiff.MulOp, multiply_bp/3 threads]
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
