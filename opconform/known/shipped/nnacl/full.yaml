format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: full
    check: invalid
    route: ["infer: FillInferShape", "infer: FillV2InferShape"]
    breaks: sizes_not_negative
    verdicts: [accepted]
    cause: fill-sizes-unchecked
    reason: Shape inference does not check that the sizes are not negative.
    source: infer/fill_infer.c and infer/fillv2_infer.c
    case:
      inputs:
        fill_value: 0
      attrs: {shape: [-1]}
