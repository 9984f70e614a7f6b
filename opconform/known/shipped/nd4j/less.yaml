format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: less
    check: invalid
    route: ["infer: less.calculateOutputShape"]
    breaks: shapes_broadcast
    verdicts: [accepted]
    reason: The shape function ignores a failed broadcast.
    case:
      inputs:
        a: [1, 2, 3]
        b: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: less
    check: forward
    route: [less, less/f, less/view, less/prefilled, SameDiff.LessThan, less/3 threads]
    verdicts: [rejected]
    when: "[1, 1] in [shape(a), shape(b)] and 1 in [rank(a), rank(b)] and size(y) > 1"
    reason: The shape function takes a 1 x 1 matrix for a scalar, so beside a vector the op refuses its own output.
    case:
      inputs:
        a: [1, 2]
        b: [[3]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: less
    check: infer
    route: [less.calculateOutputShape]
    verdicts: [wrong_shape]
    when: "[1, 1] in [shape(a), shape(b)] and 1 in [rank(a), rank(b)] and size(y) > 1"
    reason: The shape function takes a 1 x 1 matrix for a scalar, so beside a vector the result loses an axis.
    case:
      inputs:
        a: [1, 2]
        b: [[3]]
