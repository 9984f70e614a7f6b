format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: conv2d_transpose
    check: invalid
    route: ["infer: Deconv2dInferShape"]
    breaks: dilations_positive
    verdicts: [accepted]
    cause: deconv-dilations-unchecked
    reason: Shape inference does not check that the dilations are positive.
    source: infer/deconv2d_infer.c, Deconv2dInferShape
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[0]]]]
      attrs: {strides: [1, 1], pads: [0, 0, 0, 0], dilations: [0, 0], groups: 1, output_padding: [0, 0]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: conv2d_transpose
    check: invalid
    route: ["infer: Deconv2dInferShape"]
    breaks: bias_matches
    verdicts: [accepted]
    cause: deconv-bias-unchecked
    reason: Shape inference never looks at the bias.
    source: infer/deconv2d_infer.c, Deconv2dInferShape
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[0]]]]
        bias: [0, 0]
