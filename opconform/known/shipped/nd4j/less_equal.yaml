format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: less_equal
    check: invalid
    route: ["infer: less_equal.calculateOutputShape"]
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
    op: less_equal
    check: forward
    route: [less_equal, less_equal/f, less_equal/view, less_equal/prefilled, SameDiff.LessThanOrEqual, less_equal/3 threads]
    verdicts: [rejected]
    when: "[1, 1] in [shape(a), shape(b)] and 1 in [rank(a), rank(b)] and size(y) > 1"
    cause: broadcast-shape-takes-a-1x1-matrix-for-a-scalar
    reason: The shape function takes a 1 x 1 matrix for a scalar, so beside a vector the op refuses its own output.
    source: libnd4j/include/ops/declarable/impl/BroadcastableOp.cpp, calculateOutputShape. The Javadoc of NDMath promises NumPy's rules
    case:
      inputs:
        a: [1, 2]
        b: [[3]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: less_equal
    check: infer
    route: [less_equal.calculateOutputShape]
    verdicts: [wrong_shape]
    when: "[1, 1] in [shape(a), shape(b)] and 1 in [rank(a), rank(b)] and size(y) > 1"
    cause: broadcast-shape-takes-a-1x1-matrix-for-a-scalar
    reason: The shape function takes a 1 x 1 matrix for a scalar, so beside a vector the result loses an axis.
    source: libnd4j/include/ops/declarable/impl/BroadcastableOp.cpp, calculateOutputShape. The Javadoc of NDMath promises NumPy's rules
    case:
      inputs:
        a: [1, 2]
        b: [[3]]
