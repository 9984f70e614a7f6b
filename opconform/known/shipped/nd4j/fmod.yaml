format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: fmod
    check: forward
    route: [FModOp, FModOp/f, FModOp/prefilled, FModOp/view, SameDiff.FModOp, FModOp/3 threads]
    verdicts: [wrong_value]
    when: not is_floating(a) and largest_magnitude(a) >= 2 ** 24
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
    op: fmod
    check: gradient
    route: [SameDiff.FModOp]
    verdicts: [rejected]
    cause: pairwise-op-holds-a-variable-as-a-number
    reason: Differentiating the op always throws a ClassCastException.
    source: org/nd4j/linalg/api/ops/BaseTransformOp.java, new Object[] {i_v2}
    case:
      inputs:
        a: 7
        b: 2
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: fmod
    check: invalid
    route: [FModOp]
    breaks: shapes_broadcast
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: legacy-pairwise-shapes-unchecked
    reason: The executioner does not compare a legacy op's shapes, so it reads past the shorter input.
    source: org/nd4j/linalg/api/ops/BaseTransformSameOp.java, calculateOutputShape
    case:
      inputs:
        a: [1, 2, 3]
        b: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: fmod
    check: invalid
    route: ["infer: FModOp.calculateOutputShape"]
    breaks: shapes_broadcast
    verdicts: [accepted]
    cause: legacy-pairwise-shapes-unchecked
    reason: The shape function does not compare the shapes of its inputs.
    source: org/nd4j/linalg/api/ops/BaseTransformSameOp.java, calculateOutputShape
    case:
      inputs:
        a: [1, 2, 3]
        b: [1, 2]
