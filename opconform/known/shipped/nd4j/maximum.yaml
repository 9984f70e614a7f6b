format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: maximum
    check: forward
    route: [maximum, maximum/f, maximum/prefilled, maximum/view, SameDiff.Max, maximum/3 threads]
    verdicts: [special]
    when: any_nan(a, b)
    cause: max-drops-nan
    reason: A comparison with NaN picks the other operand, so NaN is dropped.
    source: libnd4j/include/math/templatemath.h, sd_max
    case:
      inputs:
        a: nan
        b: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: maximum
    check: gradient
    route: [maximum_bp, maximum_bp/f, maximum_bp/prefilled, maximum_bp/view, SameDiff.Max, maximum_bp/3 threads]
    parts: [db]
    verdicts: [wrong_value, special]
    when: shape(a) != shape(b) and (size(b) != 1 or rank(b) > 2) and (some((where(a >= b, dy, 0) <= b) != (a <= b)) or any_nan(a, b))
    cause: maximum-bp-overwrites-its-operand
    reason: When it broadcasts, the op overwrites its copy of a with da, and then compares b with that.
    source: libnd4j/include/ops/declarable/helpers/cpu/minimax.cpp, maximumBPFunctor_
    case:
      inputs:
        a: [[1, 5], [4, 2]]
        b: [3, 3]
      dy: [[1, 1], [1, 1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: maximum
    check: gradient
    route: [maximum_bp, maximum_bp/f, maximum_bp/prefilled, maximum_bp/view, SameDiff.Max, maximum_bp/3 threads]
    parts: [db]
    verdicts: [wrong_value, special]
    when: shape(a) != shape(b) and size(b) == 1 and rank(b) <= 2
    unstable: true
    cause: maximum-bp-compares-pointers
    reason: For a b of one element the op compares two pointers, so db is all of sum(dy) or 0.
    source: libnd4j/include/ops/declarable/helpers/cpu/minimax.cpp, maximumBPFunctor_
    case:
      inputs:
        a: [1, 5]
        b: 3
      dy: [1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: maximum
    check: gradient
    route: [maximum_bp, maximum_bp/f, maximum_bp/prefilled, maximum_bp/view, maximum_bp/3 threads]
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
    op: maximum
    check: invalid
    route: ["infer: maximum.calculateOutputShape"]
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
    op: maximum
    check: forward
    route: [maximum, maximum/f, maximum/view, maximum/prefilled, SameDiff.Max, maximum/3 threads]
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
    op: maximum
    check: infer
    route: [maximum.calculateOutputShape]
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
    op: maximum
    check: gradient
    route: [SameDiff.Max]
    verdicts: [rejected]
    when: "[1, 1] in [shape(a), shape(b)] and 1 in [rank(a), rank(b)] and size(y) > 1"
    cause: broadcast-shape-takes-a-1x1-matrix-for-a-scalar
    reason: The result for a vector and a 1 x 1 matrix loses an axis, so its gradient does not fit.
    source: libnd4j/include/ops/declarable/impl/BroadcastableOp.cpp, calculateOutputShape. The Javadoc of NDMath promises NumPy's rules
    case:
      inputs:
        a: [[3]]
        b: [1, 2]
      dy: [[1, 1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: maximum
    check: gradient
    route: [maximum_bp, maximum_bp/f, maximum_bp/view, maximum_bp/prefilled, SameDiff.Max, maximum_bp/3 threads]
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
        b: {shape: [512], values: 0}
      dy: {shape: [512], values: 1}
