format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: pad
    check: invalid
    route: ["infer: PadInferShape"]
    breaks: two_per_axis
    verdicts: [accepted]
    cause: pad-count-unchecked
    reason: "Shape inference does not check the number of pads: missing ones are 0, and surplus ones are ignored."
    source: infer/pad_infer.c, PadInferShape
    case:
      inputs:
        x: 0
      attrs: {pads: [0], mode: constant, constant_value: 0}
