format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: one_hot
    check: forward
    route: [onehot/f]
    verdicts: [wrong_value, special]
    when: len([n for n in shape(indices) if n > 1]) >= 2 and lowest(indices) < highest(indices)
    cause: onehot-reads-indices-in-memory-order
    reason: The indices are read in memory order, so in f order their transpose is encoded.
    source: libnd4j/include/ops/declarable/helpers/cpu/one_hot.cpp, onehot_
    case:
      inputs:
        indices: [[0, 1], [0, 0]]
        values: [0, 1]
      attrs: {depth: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: one_hot
    check: forward
    route: [onehot/view]
    verdicts: [rejected]
    when: rank(indices) >= 1
    severity: intended
    cause: onehot-refuses-strided-indices
    reason: The indices are read in memory order, so a strided view of them is refused.
    source: libnd4j/include/ops/declarable/helpers/cpu/one_hot.cpp, onehot_ ("op expects output and indices to have elementWiseStride to be equal to 1")
    case:
      inputs:
        indices: [0, 1]
        values: [0, 1]
      attrs: {depth: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: one_hot
    check: forward
    route: [onehot, SameDiff.OneHot, onehot/3 threads]
    verdicts: [crash]
    when: size(indices) == 0
    cause: onehot-has-no-empty-case
    reason: Empty indices kill the JVM.
    source: libnd4j/include/ops/declarable/generic/parity_ops/onehot.cpp, onehot
    case:
      inputs:
        indices: {shape: [0]}
        values: [0, 1]
      attrs: {depth: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: one_hot
    check: invalid
    route: [onehot]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: onehot-axis-unchecked
    reason: The op first runs its shape function, which does not check the axis and writes outside its list of sizes.
    source: libnd4j/include/ops/declarable/generic/parity_ops/onehot.cpp, DECLARE_SHAPE_FN(onehot)
    case:
      inputs:
        indices: [0, 1]
        values: [0, 1]
      attrs: {depth: 2, axis: -3}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: one_hot
    check: invalid
    route: ["infer: onehot.calculateOutputShape"]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: onehot-axis-unchecked
    reason: The shape function does not check the axis, and inserts the new size outside its list of sizes.
    source: libnd4j/include/ops/declarable/generic/parity_ops/onehot.cpp, DECLARE_SHAPE_FN(onehot)
    case:
      inputs:
        indices: [0, 1]
        values: [0, 1]
      attrs: {depth: 2, axis: -3}
