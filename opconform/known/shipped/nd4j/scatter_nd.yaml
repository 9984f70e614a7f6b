format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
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
    isa: [x86]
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
    isa: [x86]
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

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: scatter_nd
    check: forward
    route: [scatter_nd_add, scatter_nd_add/f, scatter_nd_add/view, scatter_nd_add/prefilled, scatter_nd_add/3 threads]
    verdicts: [wrong_value]
    when: dtype(x) in ['float16', 'bfloat16']
    narrow_sums: true
    cause: scatter-adds-in-16-bits
    reason: Each update is added into the 16-bit result, so many updates of one element lose their digits.
    source: libnd4j/include/ops/declarable/generic/transforms/scatter_nd_add.cpp, which calls scatterND with pairwise::Add
    case:
      inputs:
        x: {dtype: bfloat16, values: [256]}
        indices: [[0], [0], [0], [0]]
        updates: {dtype: bfloat16, values: [1, 1, 1, 1]}
      attrs: {reduction: add}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: scatter_nd
    check: forward
    route: [scatter_nd_add, scatter_nd_add/3 threads]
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
      attrs: {reduction: add}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: scatter_nd
    check: invalid
    route: ["infer: scatter_nd_add.calculateOutputShape"]
    verdicts: [accepted]
    breaks: coordinates_fit
    cause: scatter-shape-function-copies-its-input
    reason: The shape function does not check the number of coordinates against the rank.
    source: libnd4j/include/system/op_boilerplate.h, OP_IMPL
    case:
      inputs:
        x: [1, 2]
        indices: [0, 0]
        updates: 3
      attrs: {reduction: add}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: scatter_nd
    check: invalid
    route: ["infer: scatter_nd_add.calculateOutputShape"]
    verdicts: [accepted]
    breaks: updates_fit
    cause: scatter-shape-function-copies-its-input
    reason: The shape function does not check the shape of the updates.
    source: libnd4j/include/system/op_boilerplate.h, OP_IMPL
    case:
      inputs:
        x: [1, 2]
        indices: [[0]]
        updates: [3, 4]
      attrs: {reduction: add}
