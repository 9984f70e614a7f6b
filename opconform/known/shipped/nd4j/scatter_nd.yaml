format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: scatter_nd
    check: forward
    route: [scatter_nd_update, SameDiff.ScatterNdUpdate, scatter_nd_update/3 threads]
    verdicts: [rejected]
    when: size(x) == 0 and size(indices) >= 1
    cause: sub-array-of-an-empty-array-throws
    reason: NDArray's sub-array method throws on an empty array, so updates of empty slices are refused.
    source: libnd4j/include/array/NDArray.hXX, NDArray::operator()
    case:
      inputs:
        x: {shape: [1, 0]}
        indices: [0]
        updates: {shape: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: scatter_nd
    check: invalid
    route: ["infer: scatter_nd_update.calculateOutputShape"]
    breaks: coordinates_fit
    verdicts: [accepted]
    cause: scatter-shape-function-copies-its-input
    reason: The shape function does not check the number of coordinates against the rank.
    source: libnd4j/include/system/op_boilerplate.h, OP_IMPL
    case:
      inputs:
        x: [1, 2]
        indices: [0, 0]
        updates: 3

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: scatter_nd
    check: invalid
    route: ["infer: scatter_nd_update.calculateOutputShape"]
    breaks: updates_fit
    verdicts: [accepted]
    cause: scatter-shape-function-copies-its-input
    reason: The shape function does not check the shape of the updates.
    source: libnd4j/include/system/op_boilerplate.h, OP_IMPL
    case:
      inputs:
        x: [1, 2]
        indices: [[0]]
        updates: [3, 4]
