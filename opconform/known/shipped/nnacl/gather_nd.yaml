format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: gather_nd
    check: infer
    route: [GatherNdInferShape]
    verdicts: [rejected]
    when: size(indices) == 0
    severity: intended
    cause: gather-nd-refuses-empty-indices
    reason: Shape inference refuses empty indices.
    source: "infer/gather_nd_infer.c, GatherNdInferShape: a guard on each size of 0"
    case:
      inputs:
        x: [0]
        indices: {shape: [0, 1]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: gather_nd
    check: invalid
    route: ["infer: GatherNdInferShape"]
    breaks: coordinates_fit
    verdicts: [accepted]
    cause: gather-nd-returns-ok-for-an-error
    reason: Shape inference detects more coordinates than the input has axes, but returns NNACL_OK.
    source: infer/gather_nd_infer.c, GatherNdInferShape
    case:
      inputs:
        x: 0
        indices: 0
