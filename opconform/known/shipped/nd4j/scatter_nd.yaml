format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: scatter_nd
    check: forward
    route: [scatter_nd_update, SameDiff.ScatterNdUpdate, scatter_nd_update/3 threads]
    verdicts: [rejected]
    when: size(x) == 0 and size(indices) >= 1
    reason: NDArray's sub-array method throws on an empty array, so updates of empty slices are refused.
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
    reason: The shape function does not check the number of coordinates against the rank.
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
    reason: The shape function does not check the shape of the updates.
    case:
      inputs:
        x: [1, 2]
        indices: [[0]]
        updates: [3, 4]
