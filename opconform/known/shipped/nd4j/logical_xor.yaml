format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: logical_xor
    check: invalid
    route: ["infer: boolean_xor.calculateOutputShape"]
    breaks: shapes_broadcast
    verdicts: [accepted]
    reason: The shape function ignores a failed broadcast.
    case:
      inputs:
        a: [true, true, true]
        b: [true, true]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: logical_xor
    check: forward
    route: [boolean_xor, boolean_xor/f, boolean_xor/view, boolean_xor/prefilled, SameDiff.LogicalXor, boolean_xor/3 threads]
    verdicts: [wrong_shape]
    when: "[1, 1] in [shape(a), shape(b)] and 1 in [rank(a), rank(b)] and size(y) > 1"
    reason: The shape function takes a 1 x 1 matrix for a scalar, so beside a vector the result loses an axis.
    case:
      inputs:
        a: [true, false]
        b: [[true]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: logical_xor
    check: infer
    route: [boolean_xor.calculateOutputShape]
    verdicts: [wrong_shape]
    when: "[1, 1] in [shape(a), shape(b)] and 1 in [rank(a), rank(b)] and size(y) > 1"
    reason: The shape function takes a 1 x 1 matrix for a scalar, so beside a vector the result loses an axis.
    case:
      inputs:
        a: [true, false]
        b: [[true]]
