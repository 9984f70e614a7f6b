format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: fmod
    check: forward
    route: [FModOp, FModOp/f, FModOp/prefilled, FModOp/view, SameDiff.FModOp, FModOp/3 threads]
    verdicts: [wrong_value]
    when: not is_floating(a) and largest_magnitude(a) >= 2 ** 24
    reason: Integers are computed in float32, so those above 2^24 lose their low bits.
    case:
      inputs:
        a: {dtype: int32, values: 16777217}
        b: {dtype: int32, values: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: fmod
    check: gradient
    route: [SameDiff.FModOp]
    verdicts: [rejected]
    reason: Differentiating the op always throws a ClassCastException.
    case:
      inputs:
        a: 7
        b: 2
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: fmod
    check: invalid
    route: [FModOp]
    breaks: shapes_broadcast
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    reason: The executioner does not compare a legacy op's shapes, so it reads past the shorter input.
    case:
      inputs:
        a: [1, 2, 3]
        b: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: fmod
    check: invalid
    route: ["infer: FModOp.calculateOutputShape"]
    breaks: shapes_broadcast
    verdicts: [accepted]
    reason: The shape function does not compare the shapes of its inputs.
    case:
      inputs:
        a: [1, 2, 3]
        b: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: fmod
    check: invalid
    route: ["infer: FModOp.calculateOutputDataTypes"]
    breaks: input_count
    verdicts: [accepted]
    reason: The dtype rule does not count its inputs.
    case:
      inputs:
        a: 1
