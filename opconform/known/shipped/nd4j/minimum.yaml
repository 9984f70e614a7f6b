format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: minimum
    check: forward
    route: [minimum, minimum/f, minimum/prefilled, minimum/view, SameDiff.Min, minimum/3 threads]
    verdicts: [special]
    when: any_nan(a, b)
    cause: min-drops-nan
    reason: A comparison with NaN picks the other operand, so NaN is dropped.
    source: libnd4j/include/math/templatemath.h, sd_min
    case:
      inputs:
        a: nan
        b: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: minimum
    check: gradient
    route: [SameDiff.Min]
    verdicts: [wrong_shape]
    when: shape(a) != shape(b)
    cause: minimum-gradient-not-summed-over-broadcast
    reason: Min.doDiff does not sum a gradient over the axes that its input is broadcast along.
    source: org/nd4j/linalg/api/ops/impl/transforms/custom/Min.java, doDiff
    case:
      inputs:
        a: [1, 5]
        b: [3]
      dy: [1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: minimum
    check: gradient
    route: [minimum_bp, minimum_bp/f, minimum_bp/prefilled, minimum_bp/view, minimum_bp/3 threads]
    parts: [db]
    verdicts: [wrong_value, special]
    when: shape(a) != shape(b) and (size(b) != 1 or rank(b) > 2) and (some((where(a <= b, dy, 0) >= b) != (a >= b)) or any_nan(a, b))
    cause: minimum-bp-overwrites-its-operand
    reason: When it broadcasts, the op overwrites its copy of a with da, and then compares b with that.
    source: libnd4j/include/ops/declarable/helpers/cpu/minimax.cpp, minimumBPFunctor_
    case:
      inputs:
        a: [[1, 5], [4, 2]]
        b: [3, 3]
      dy: [[1, 1], [1, 1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: minimum
    check: gradient
    route: [minimum_bp, minimum_bp/f, minimum_bp/prefilled, minimum_bp/view, minimum_bp/3 threads]
    parts: [db]
    verdicts: [wrong_value, special]
    when: shape(a) != shape(b) and size(b) == 1 and rank(b) <= 2
    unstable: true
    cause: minimum-bp-compares-pointers
    reason: For a b of one element the op compares two pointers, so db is all of sum(dy) or 0.
    source: libnd4j/include/ops/declarable/helpers/cpu/minimax.cpp, minimumBPFunctor_
    case:
      inputs:
        a: [1, 5]
        b: 3
      dy: [1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: minimum
    check: gradient
    route: [minimum_bp, minimum_bp/f, minimum_bp/prefilled, minimum_bp/view, minimum_bp/3 threads]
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
    op: minimum
    check: gradient
    route: [SameDiff.Min]
    verdicts: [wrong_value, special]
    when: dtype(a) == 'float16' and some((a == b) & (1 / a != 1 / b))
    cause: float16-equality-compares-bits
    reason: Two float16 values are compared by their bits, so 0 and -0 are no tie and one of them gets no gradient.
    source: libnd4j/include/types/float16.h, ishequ_
    case:
      inputs:
        a: {dtype: float16, values: 0}
        b: {dtype: float16, values: -0.0}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: minimum
    check: gradient
    route: [SameDiff.Min]
    verdicts: [wrong_value, special]
    when: dtype(a) == 'bfloat16' and some((a == b) & (1 / a != 1 / b))
    cause: bfloat16-equality-compares-bits
    reason: Two bfloat16 values are compared by their bits, so 0 and -0 are no tie and one of them gets no gradient.
    source: libnd4j/include/types/bfloat16.h, operator==
    case:
      inputs:
        a: {dtype: bfloat16, values: 0}
        b: {dtype: bfloat16, values: -0.0}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: minimum
    check: invalid
    route: ["infer: minimum.calculateOutputShape"]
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
    op: minimum
    check: forward
    route: [minimum, minimum/f, minimum/view, minimum/prefilled, SameDiff.Min, minimum/3 threads]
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
    op: minimum
    check: infer
    route: [minimum.calculateOutputShape]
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
    op: minimum
    check: gradient
    route: [SameDiff.Min]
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

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: minimum
    check: gradient
    route: [minimum_bp, minimum_bp/f, minimum_bp/view, minimum_bp/prefilled, minimum_bp/3 threads]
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
