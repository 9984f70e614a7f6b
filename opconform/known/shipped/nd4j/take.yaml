format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: take
    check: forward
    route: [gather, gather/f, gather/prefilled, gather/view, SameDiff.Gather, gather/3 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: rank(x) == 1 and rank(indices) >= 2 and (size(indices) >= 2 or rank(indices) >= 3)
    cause: gather-from-a-vector-needs-flat-indices
    reason: Taking from a vector with indices of rank 2 or more kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/cpu/gather.cpp, gather
    case:
      inputs:
        x: [1, 2]
        indices: [[0, 1], [1, 0]]
      attrs: {axis: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: take
    check: forward
    route: [gather, SameDiff.Gather, gather/3 threads]
    verdicts: [rejected]
    when: size(x) == 0 and size(indices) == 1
    cause: sub-array-of-an-empty-array-throws
    reason: NDArray's sub-array method throws on an empty array, so a single index into an empty tensor is refused.
    source: libnd4j/include/array/NDArray.hXX, NDArray::operator()
    case:
      inputs:
        x: {shape: [1, 0]}
        indices: 0
      attrs: {axis: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: take
    check: gradient
    route: [SameDiff.Gather]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: rank(x) == 1 and rank(indices) >= 2 and (size(indices) >= 2 or rank(indices) >= 3)
    cause: gather-from-a-vector-needs-flat-indices
    reason: Taking from a vector with indices of rank 2 or more kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/cpu/gather.cpp, gather
    case:
      inputs:
        x: [1, 2]
        indices: [[0, 1], [1, 0]]
      attrs: {axis: 0}
      dy: [[1, 2], [3, 4]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: take
    check: gradient
    route: [SameDiff.Gather]
    verdicts: [wrong_value, crash, corrupted, timeout, special, rejected]
    when: axis == 0 and (size(indices) > 16 or any(index != place for index, place in zip(values(indices), range(size(indices)))))
    unstable: true
    cause: gather-gradient-assigns-by-index
    reason: Gather.doDiff sets dx[i] = dy[i] for each index i, in a slow loop, so it never adds and can read past dy.
    source: org/nd4j/linalg/api/ops/impl/shape/Gather.java, doDiff
    case:
      inputs:
        x: [1]
        indices: [0, 0]
      attrs: {axis: 0}
      dy: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: take
    check: gradient
    route: [SameDiff.Gather]
    verdicts: [rejected]
    when: axis != 0 and rank(x) >= 2
    cause: gather-gradient-builds-wrong-shapes-off-axis-zero
    reason: For an axis other than 0, Gather.doDiff indexes the vector of x's sizes as a matrix, which throws.
    source: org/nd4j/linalg/api/ops/impl/shape/Gather.java, doDiff
    case:
      inputs:
        x: [[1, 2, 3], [4, 5, 6]]
        indices: [0]
      attrs: {axis: 1}
      dy: [[1], [2]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: take
    check: gradient
    route: [SameDiff.Gather]
    verdicts: [wrong_value, crash, corrupted, timeout, special, rejected, wrong_shape]
    when: axis == -1 and rank(x) == 1
    unstable: true
    cause: gather-gradient-builds-wrong-shapes-off-axis-zero
    reason: For axis -1 of a vector, Gather.doDiff builds wrong shapes and passes them to native ops.
    source: org/nd4j/linalg/api/ops/impl/shape/Gather.java, doDiff
    case:
      inputs:
        x: [1, 2]
        indices: [0, 0]
      attrs: {axis: -1}
      dy: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: take
    check: invalid
    route: [gather]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    when: axis < 0
    unstable: true
    cause: gather-axis-unchecked-from-below
    reason: The axis is checked from above only, and one below -rank makes the kernel write outside its arrays.
    source: libnd4j/include/ops/declarable/generic/transforms/gather.cpp, gather
    case:
      inputs:
        x: [[1, 2, 3], [4, 5, 6]]
        indices: [0, 1, 0]
      attrs: {axis: -3}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: take
    check: invalid
    route: ["infer: gather.calculateOutputShape"]
    breaks: axis_in_range
    verdicts: [accepted]
    when: axis < 0
    cause: gather-axis-unchecked-from-below
    reason: The shape function checks the axis from above only.
    source: libnd4j/include/ops/declarable/generic/transforms/gather.cpp, gather
    case:
      inputs:
        x: [1, 2]
        indices: [0, 1]
      attrs: {axis: -2}
