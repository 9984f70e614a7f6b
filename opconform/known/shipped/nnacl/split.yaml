format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: split
    check: invalid
    route: ["infer: SplitInferShape"]
    breaks: sizes_add_up
    verdicts: [accepted]
    cause: split-sum-unchecked
    reason: Shape inference checks each size alone, and never their sum.
    source: infer/split_infer.c, SetSplitOutputShape
    case:
      inputs:
        x: [0]
      attrs: {sizes: [0], axis: 0}
