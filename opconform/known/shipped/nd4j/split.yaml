format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: split
    check: forward
    route: [split_v, SameDiff.SplitV, split_v/3 threads]
    verdicts: [rejected]
    when: size(x) == 0
    cause: sub-array-of-an-empty-array-throws
    reason: NDArray's sub-array method throws on an empty array, so an empty input is refused.
    source: libnd4j/include/array/NDArray.hXX, NDArray::operator()
    case:
      inputs:
        x: {shape: [0, 2]}
      attrs: {sizes: [1, 1], axis: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: split
    check: invalid
    route: [split_v]
    breaks: axis_in_range
    verdicts: [accepted]
    cause: split-axis-unchecked
    reason: The axis is not checked, and one out of range makes each part a copy of the whole input.
    source: libnd4j/include/ops/declarable/generic/transforms/split_v.cpp, split_v
    case:
      inputs:
        x: [1, 2]
      attrs: {sizes: [1, 1], axis: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: split
    check: invalid
    route: ["infer: split_v.calculateOutputShape"]
    breaks: axis_in_range
    verdicts: [accepted]
    cause: split-axis-unchecked
    reason: The shape function does not check the axis.
    source: libnd4j/include/ops/declarable/generic/transforms/split_v.cpp, split_v
    case:
      inputs:
        x: [1, 2]
      attrs: {sizes: [1, 1], axis: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: split
    check: invalid
    route: [split_v]
    breaks: sizes_add_up
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: split-sizes-unchecked
    reason: The sum of the sizes is not checked, so the last parts can be read from past the input.
    source: libnd4j/include/ops/declarable/generic/transforms/split_v.cpp, split_v
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {sizes: [2, 2], axis: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: split
    check: invalid
    route: ["infer: split_v.calculateOutputShape"]
    breaks: sizes_add_up
    verdicts: [accepted]
    cause: split-sizes-unchecked
    reason: The shape function does not check the sum of the sizes.
    source: libnd4j/include/ops/declarable/generic/transforms/split_v.cpp, split_v
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {sizes: [2, 2], axis: 0}
