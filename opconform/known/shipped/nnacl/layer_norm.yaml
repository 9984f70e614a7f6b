format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: layer_norm
    check: infer
    route: [LayerNormInferShape]
    verdicts: [rejected]
    when: rank(x) > 4
    severity: intended
    cause: layer-norm-stops-at-rank-4
    reason: Shape inference refuses a rank above 4.
    source: "infer/layer_norm_infer.c, LayerNormInferShape: a guard on ranks above COMM_SHAPE_SIZE"
    case:
      inputs:
        x: [[[[[0]]]]]
        scale: [0]
        bias: [0]
      attrs: {axis: -1, epsilon: 1e-05}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: layer_norm
    check: invalid
    route: ["infer: LayerNormInferShape"]
    breaks: parameters_match
    verdicts: [accepted]
    cause: layer-norm-parameters-unchecked
    reason: Shape inference never looks at the scale or the bias.
    source: infer/layer_norm_infer.c, LayerNormInferShape
    case:
      inputs:
        x: [0]
        scale: 0
        bias: 0
      attrs: {epsilon: 1e-05}
