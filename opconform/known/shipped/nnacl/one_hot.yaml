format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: one_hot
    check: forward
    route: ["CreateKernel(OneHot)", "CreateKernel(OneHot)/3 tasks"]
    verdicts: [rejected]
    when: size(indices) == 0
    severity: intended
    cause: one-hot-refuses-empty-indices
    reason: The kernel refuses empty indices.
    source: "kernel/one_hot.c, OneHotResize: returns NNACL_ONE_HOT_OUTER_SIZE_INVALID or NNACL_ONE_HOT_INNER_SIZE_INVALID"
    case:
      inputs:
        indices: {shape: [0]}
        values: [0, 0]
      attrs: {depth: 1, axis: -1}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: one_hot
    check: invalid
    route: ["infer: OneHotInferShape"]
    breaks: depth_not_negative
    verdicts: [accepted]
    cause: one-hot-depth-unchecked
    reason: Shape inference does not check for a negative depth.
    source: infer/one_hot_infer.c, OneHotInferShape
    case:
      inputs:
        indices: 0
        values: 0
      attrs: {depth: -1, axis: -1}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: one_hot
    check: invalid
    route: ["infer: OneHotInferShape"]
    breaks: two_values
    verdicts: [accepted]
    cause: one-hot-values-unchecked
    reason: Shape inference does not check that there are two values.
    source: infer/one_hot_infer.c, OneHotInferShape
    case:
      inputs:
        indices: 0
        values: 0
      attrs: {depth: 0, axis: -1}
