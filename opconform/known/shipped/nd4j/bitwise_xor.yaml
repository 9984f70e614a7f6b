format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: bitwise_xor
    check: invalid
    route: [bitwise_xor]
    breaks: shapes_broadcast
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    reason: The op turns off the broadcast check, and reads past the shorter input.
    case:
      inputs:
        a: {dtype: int32, values: [1, 2, 3]}
        b: {dtype: int32, values: [1, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: bitwise_xor
    check: invalid
    route: ["infer: bitwise_xor.calculateOutputShape"]
    breaks: shapes_broadcast
    verdicts: [accepted]
    reason: The shape function ignores a failed broadcast.
    case:
      inputs:
        a: {dtype: int32, values: [1, 2, 3]}
        b: {dtype: int32, values: [1, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: bitwise_xor
    check: invalid
    route: ["infer: BitwiseXor.calculateOutputDataTypes"]
    breaks: dtype_allowed
    verdicts: [accepted]
    when: not is_floating(a)
    reason: The dtype rule lets through a floating second input, which the op refuses.
    case:
      inputs:
        a: {dtype: int32, values: 1}
        b: {dtype: float32, values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: bitwise_xor
    check: invalid
    route: ["infer: BitwiseXor.calculateOutputDataTypes"]
    breaks: dtypes_match
    verdicts: [accepted]
    reason: The dtype rule lets through inputs of different dtypes.
    case:
      inputs:
        a: {dtype: int32, values: 1}
        b: {dtype: int8, values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: bitwise_xor
    check: invalid
    route: ["infer: BitwiseXor.calculateOutputDataTypes"]
    breaks: input_count
    verdicts: [accepted]
    reason: The dtype rule does not count its inputs.
    case:
      inputs:
        a: {dtype: int32, values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: bitwise_xor
    check: forward
    route: [bitwise_xor, bitwise_xor/f, bitwise_xor/view, bitwise_xor/prefilled, SameDiff.BitwiseXor, bitwise_xor/3 threads]
    verdicts: [wrong_shape]
    when: "[1, 1] in [shape(a), shape(b)] and 1 in [rank(a), rank(b)] and size(y) > 1"
    reason: The shape function takes a 1 x 1 matrix for a scalar, so beside a vector the result loses an axis.
    case:
      inputs:
        a: [1, 2]
        b: [[3]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: bitwise_xor
    check: infer
    route: [bitwise_xor.calculateOutputShape]
    verdicts: [wrong_shape]
    when: "[1, 1] in [shape(a), shape(b)] and 1 in [rank(a), rank(b)] and size(y) > 1"
    reason: The shape function takes a 1 x 1 matrix for a scalar, so beside a vector the result loses an axis.
    case:
      inputs:
        a: [1, 2]
        b: [[3]]
