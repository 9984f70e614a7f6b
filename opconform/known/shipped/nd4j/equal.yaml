format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: equal
    check: forward
    route: [equals, equals/f, equals/prefilled, equals/view, SameDiff.EqualTo, equals/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(a) == 'float16' and some((a == b) & (1 / a != 1 / b))
    cause: float16-equality-compares-bits
    reason: Two float16 values are compared by their bits, so 0 differs from -0.
    source: libnd4j/include/types/float16.h, ishequ_
    case:
      inputs:
        a: {dtype: float16, values: 0}
        b: {dtype: float16, values: -0.0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: equal
    check: forward
    route: [equals, equals/f, equals/prefilled, equals/view, SameDiff.EqualTo, equals/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(a) == 'bfloat16' and (some((a == b) & (1 / a != 1 / b)) or some(isnan(a) & isnan(b)))
    cause: bfloat16-equality-compares-bits
    reason: Two bfloat16 values are compared by their bits, so 0 differs from -0, and a NaN equals itself.
    source: libnd4j/include/types/bfloat16.h, operator==
    case:
      inputs:
        a: {dtype: bfloat16, values: 0}
        b: {dtype: bfloat16, values: -0.0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: equal
    check: invalid
    route: ["infer: equals.calculateOutputShape"]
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
    op: equal
    check: forward
    route: [equals, equals/f, equals/view, equals/prefilled, SameDiff.EqualTo, equals/3 threads]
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
    op: equal
    check: infer
    route: [equals.calculateOutputShape]
    verdicts: [wrong_shape]
    when: "[1, 1] in [shape(a), shape(b)] and 1 in [rank(a), rank(b)] and size(y) > 1"
    cause: broadcast-shape-takes-a-1x1-matrix-for-a-scalar
    reason: The shape function takes a 1 x 1 matrix for a scalar, so beside a vector the result loses an axis.
    source: libnd4j/include/ops/declarable/impl/BroadcastableOp.cpp, calculateOutputShape. The Javadoc of NDMath promises NumPy's rules
    case:
      inputs:
        a: [1, 2]
        b: [[3]]
