format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: logical_or
    check: invalid
    route: ["infer: boolean_or.calculateOutputShape"]
    breaks: shapes_broadcast
    verdicts: [accepted]
    reason: The shape function ignores a failed broadcast.
    case:
      inputs:
        a: [true, true, true]
        b: [true, true]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: logical_or
    check: forward
    route: [boolean_or, boolean_or/f, boolean_or/view, boolean_or/prefilled, SameDiff.LogicalOr, boolean_or/3 threads]
    verdicts: [wrong_shape]
    when: "[1, 1] in [shape(a), shape(b)] and 1 in [rank(a), rank(b)] and size(y) > 1"
    reason: The shape function takes a 1 x 1 matrix for a scalar, so beside a vector the result loses an axis.
    case:
      inputs:
        a: [true, false]
        b: [[true]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: logical_or
    check: infer
    route: [boolean_or.calculateOutputShape]
    verdicts: [wrong_shape]
    when: "[1, 1] in [shape(a), shape(b)] and 1 in [rank(a), rank(b)] and size(y) > 1"
    reason: The shape function takes a 1 x 1 matrix for a scalar, so beside a vector the result loses an axis.
    case:
      inputs:
        a: [true, false]
        b: [[true]]
