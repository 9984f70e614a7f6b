format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: reshape
    check: invalid
    route: ["infer: ReshapeInferShape"]
    breaks: at_most_one_inferred
    verdicts: [accepted]
    cause: reshape-infers-two-sizes
    reason: CalShape fills in one -1 before CalNewShape counts them, so two are allowed.
    source: infer/reshape_infer.c, CalShape
    case:
      inputs:
        x: 0
      attrs: {shape: [-1, -1]}
