format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: bitwise_and
    check: invalid
    route: [bitwise_and]
    breaks: shapes_broadcast
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: bitwise-and-turns-off-broadcast-check
    reason: The op turns off the broadcast check, and reads past the shorter input.
    source: libnd4j/include/ops/declarable/generic/bitwise/bitwise_and.cpp, applyTrueBroadcast
    case:
      inputs:
        a: {dtype: int32, values: [1, 2, 3]}
        b: {dtype: int32, values: [1, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: bitwise_and
    check: invalid
    route: ["infer: bitwise_and.calculateOutputShape"]
    breaks: shapes_broadcast
    verdicts: [accepted]
    severity: intended
    cause: broadcast-shape-function-defers-its-check
    reason: The shape function ignores a failed broadcast.
    source: libnd4j/include/ops/declarable/impl/BroadcastableOp.cpp, calculateOutputShape ("in this case we'll throw exception later")
    case:
      inputs:
        a: {dtype: int32, values: [1, 2, 3]}
        b: {dtype: int32, values: [1, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: bitwise_and
    check: forward
    route: [bitwise_and, bitwise_and/f, bitwise_and/view, bitwise_and/prefilled, SameDiff.BitwiseAnd, bitwise_and/3 threads]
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
    op: bitwise_and
    check: infer
    route: [bitwise_and.calculateOutputShape]
    verdicts: [wrong_shape]
    when: "[1, 1] in [shape(a), shape(b)] and 1 in [rank(a), rank(b)] and size(y) > 1"
    cause: broadcast-shape-takes-a-1x1-matrix-for-a-scalar
    reason: The shape function takes a 1 x 1 matrix for a scalar, so beside a vector the result loses an axis.
    source: libnd4j/include/ops/declarable/impl/BroadcastableOp.cpp, calculateOutputShape. The Javadoc of NDMath promises NumPy's rules
    case:
      inputs:
        a: [1, 2]
        b: [[3]]
