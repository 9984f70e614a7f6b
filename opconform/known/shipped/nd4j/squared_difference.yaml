format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: squared_difference
    check: gradient
    route: [squaredsubtract_bp, squaredsubtract_bp/f, squaredsubtract_bp/prefilled, squaredsubtract_bp/view, SameDiff.SquaredDifferenceOp, squaredsubtract_bp/3 threads]
    parts: [db]
    verdicts: [wrong_value, special]
    when: shape(a) != shape(b) and size(b) == 1 and rank(b) <= 2
    cause: squared-subtract-bp-sums-x-for-a-scalar
    reason: For a b of one element, db is sum(a).
    source: libnd4j/include/ops/declarable/generic/broadcastable/squared_subtract.cpp, squaredsubtract_bp
    case:
      inputs:
        a: [1, 2]
        b: 5
      dy: [1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: squared_difference
    check: gradient
    route: [squaredsubtract_bp, squaredsubtract_bp/f, squaredsubtract_bp/prefilled, squaredsubtract_bp/view, SameDiff.SquaredDifferenceOp, squaredsubtract_bp/3 threads]
    verdicts: [wrong_value, special]
    when: shape(a) != shape(b) and rank(a) == rank(b) and size(a) == size(b)
    cause: operator-minus-skips-broadcast-at-equal-length
    reason: NDArray's operator- does not broadcast operands of the same rank and length.
    source: libnd4j/include/array/NDArray.hXX, operator-
    case:
      inputs:
        a: [[1], [2]]
        b: [[0, 4]]
      dy: [[1, 1], [1, 1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: squared_difference
    check: gradient
    route: [squaredsubtract_bp, squaredsubtract_bp/f, squaredsubtract_bp/prefilled, squaredsubtract_bp/view, squaredsubtract_bp/3 threads]
    verdicts: [rejected]
    when: size(y) == 0 and shape(a) != shape(b) and (size(b) != 1 or rank(b) > 1)
    cause: tile-to-an-empty-shape-throws
    reason: The inputs are tiled to the shape of dy, and NDArray::tile throws if that is empty.
    source: libnd4j/include/array/cpu/NDArray.cpp, NDArray::tile
    case:
      inputs:
        a: 1
        b: {shape: [0]}
      dy: {shape: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: squared_difference
    check: invalid
    route: ["infer: squaredsubtract.calculateOutputShape"]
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
    op: squared_difference
    check: forward
    route: [squaredsubtract, squaredsubtract/f, squaredsubtract/view, squaredsubtract/prefilled, SameDiff.SquaredDifferenceOp, squaredsubtract/3 threads]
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
    op: squared_difference
    check: infer
    route: [squaredsubtract.calculateOutputShape]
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
    op: squared_difference
    check: gradient
    route: [squaredsubtract_bp, squaredsubtract_bp/f, squaredsubtract_bp/view, squaredsubtract_bp/prefilled, SameDiff.SquaredDifferenceOp, squaredsubtract_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(a) in ['float16', 'bfloat16'] and size(y) >= 3 * min(size(a), size(b))
    narrow_sums: true
    cause: sum-reduction-held-in-16-bits
    reason: The sum over broadcast axes is held in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/ops/ops.h, Sum
    case:
      dtype: bfloat16
      inputs:
        a: 0.5
        b: {shape: [512], values: 0}
      dy: {shape: [512], values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: squared_difference
    check: gradient
    route: [SameDiff.SquaredDifferenceOp]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: shape(a) == [1, 1] and rank(b) == 1 and size(b) > 1
    unstable: true
    cause: broadcast-shape-takes-a-1x1-matrix-for-a-scalar
    reason: The result for a 1 x 1 matrix and a vector loses an axis, and its gradient then writes outside an array.
    source: libnd4j/include/ops/declarable/impl/BroadcastableOp.cpp, calculateOutputShape. The Javadoc of NDMath promises NumPy's rules
    case:
      inputs:
        a: [[0]]
        b: [0, 0]
      dy: [[0, 0]]
