format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: remainder
    check: forward
    route: [floormod, floormod/f, floormod/prefilled, floormod/view, SameDiff.FloorModOp, floormod/3 threads]
    verdicts: [wrong_value]
    when: not is_floating(a) and largest_magnitude(a, b) >= 2 ** 24
    cause: integer-fmod-computed-in-float32
    reason: Integers are computed in float32, so those above 2^24 lose their low bits.
    source: libnd4j/include/math/platformmath.h, p_fmod
    case:
      inputs:
        a: {dtype: int32, values: 16777217}
        b: {dtype: int32, values: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: remainder
    check: forward
    route: [floormod, floormod/f, floormod/prefilled, floormod/view, SameDiff.FloorModOp, floormod/3 threads]
    verdicts: [wrong_value, special]
    when: is_floating(a) and some(((a < 0) != (b < 0)) & (isinf(b) | (rounded(a % b, dtype(a)) == b)))
    severity: edge
    cause: floormod-takes-fmod-twice
    reason: For unlike signs it adds b and takes fmod again, which gives 0 if a is tiny beside b, and NaN if b is infinite.
    source: libnd4j/include/ops/ops.h, FloorMod
    case:
      inputs:
        a: -1e-10
        b: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: remainder
    check: gradient
    route: [floormod_bp, floormod_bp/f, floormod_bp/prefilled, floormod_bp/view, SameDiff.FloorModOp, floormod_bp/3 threads]
    parts: [db]
    verdicts: [wrong_value, special]
    when: size(a) == 0 or some(a != 0) or any_zero(b) or any_nonfinite(b, dy)
    cause: floormod-bp-has-the-wrong-formula
    reason: db is dy times the remainder, not times minus the quotient, and is not summed over broadcast axes.
    source: libnd4j/include/ops/declarable/generic/broadcastable/floormod.cpp, floormod_bp
    link: https://github.com/deeplearning4j/deeplearning4j/issues/5976
    case:
      inputs:
        a: 7
        b: 2
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: remainder
    check: gradient
    route: [floormod_bp, floormod_bp/f, floormod_bp/prefilled, floormod_bp/view, SameDiff.FloorModOp, floormod_bp/3 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: size(a) < size(y)
    unstable: true
    cause: floormod-bp-not-summed-over-broadcast
    reason: All of dy is copied into da, with no sum over broadcast axes, so it writes past da.
    source: libnd4j/include/ops/declarable/generic/broadcastable/floormod.cpp, floormod_bp
    link: https://github.com/deeplearning4j/deeplearning4j/issues/5976
    case:
      inputs:
        a: [7]
        b: [2, 3, 4]
      dy: [1, 1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: remainder
    check: gradient
    route: [floormod_bp, floormod_bp/f, floormod_bp/prefilled, floormod_bp/view, floormod_bp/3 threads]
    verdicts: [rejected]
    when: size(y) == 0 and shape(a) != shape(b)
    cause: floormod-bp-not-summed-over-broadcast
    reason: When it broadcasts to an empty shape, the op assigns or slices the empty dy, and NDArray throws.
    source: libnd4j/include/ops/declarable/generic/broadcastable/floormod.cpp, floormod_bp
    link: https://github.com/deeplearning4j/deeplearning4j/issues/5976
    case:
      inputs:
        a: 1
        b: {shape: [0]}
      dy: {shape: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: remainder
    check: invalid
    route: ["infer: floormod.calculateOutputShape"]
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
    op: remainder
    check: forward
    route: [floormod, floormod/f, floormod/view, floormod/prefilled, SameDiff.FloorModOp, floormod/3 threads]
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
    op: remainder
    check: infer
    route: [floormod.calculateOutputShape]
    verdicts: [wrong_shape]
    when: "[1, 1] in [shape(a), shape(b)] and 1 in [rank(a), rank(b)] and size(y) > 1"
    cause: broadcast-shape-takes-a-1x1-matrix-for-a-scalar
    reason: The shape function takes a 1 x 1 matrix for a scalar, so beside a vector the result loses an axis.
    source: libnd4j/include/ops/declarable/impl/BroadcastableOp.cpp, calculateOutputShape. The Javadoc of NDMath promises NumPy's rules
    case:
      inputs:
        a: [1, 2]
        b: [[3]]
