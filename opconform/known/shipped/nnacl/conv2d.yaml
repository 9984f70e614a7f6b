format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: conv2d
    check: invalid
    route: ["infer: Conv2dInferShape"]
    breaks: channels_match
    verdicts: [accepted]
    when: shape(x)[1] in [1, shape(w)[1]] or shape(x)[1] // groups == shape(w)[1]
    cause: conv-channel-check-is-loose
    reason: "The channel check is loose: it also passes one input channel, or the weights' count whatever the groups."
    source: infer/conv2d_infer.c, CheckConvAttr
    case:
      inputs:
        x: [[[[0]], [[0]]]]
        w: [[[[0]], [[0]]]]
      attrs: {strides: [1, 1], pads: [0, 0, 0, 0], dilations: [1, 1], groups: 2}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: conv2d
    check: invalid
    route: ["infer: Conv2dInferShape"]
    breaks: dilations_positive
    verdicts: [accepted]
    cause: conv-dilations-unchecked
    reason: Shape inference does not check that the dilations are positive.
    source: infer/conv2d_infer.c, CheckConvAttr
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[0]]]]
      attrs: {strides: [1, 1], pads: [0, 0, 0, 0], dilations: [0, 0]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: conv2d
    check: invalid
    route: ["infer: Conv2dInferShape"]
    breaks: four_dims
    verdicts: [accepted]
    when: rank(w) != 4
    cause: conv-weight-rank-unchecked
    reason: Shape inference does not check the rank of the weights.
    source: infer/conv2d_infer.c, Conv2dInferShape
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[[0]]]]]
      attrs: {strides: [1, 1]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: conv2d
    check: invalid
    route: ["infer: Conv2dInferShape"]
    breaks: groups_divide_outputs
    verdicts: [accepted]
    cause: conv-output-groups-unchecked
    reason: Shape inference does not check that the groups divide the output channels.
    source: infer/conv2d_infer.c, CheckConvAttr
    case:
      inputs:
        x: [[[[0]], [[0]]]]
        w: [[[[0]]]]
      attrs: {strides: [1, 1], pads: [0, 0, 0, 0], dilations: [1, 1], groups: 2}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: conv2d
    check: invalid
    route: ["infer: Conv2dInferShape"]
    breaks: bias_matches
    verdicts: [accepted]
    cause: conv-bias-unchecked
    reason: Shape inference never looks at the bias.
    source: infer/conv2d_infer.c, Conv2dInferShape
    case:
      inputs:
        x: [[[[0]]]]
        w: [[[[0]]]]
        bias: [0, 0]
