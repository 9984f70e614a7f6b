format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: space_to_batch
    check: infer
    route: [SpaceToBatchNdInferShape]
    verdicts: [rejected]
    when: shape(x)[0] == 0
    severity: intended
    cause: space-to-batch-refuses-an-empty-batch
    reason: An empty batch is refused.
    source: "infer/space_to_batch_nd_infer.c, SpaceSetOutputShapeFromInput: a guard on the batch"
    case:
      inputs:
        x: {shape: [0, 1, 1, 1]}
      attrs: {block_shape: [1, 1]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: space_to_batch
    check: invalid
    route: ["infer: SpaceToBatchInferShape", "infer: SpaceToBatchNdInferShape"]
    breaks: blocks_fit
    verdicts: [accepted]
    cause: space-to-batch-blocks-unchecked
    reason: Shape inference does not check that the blocks divide the padded image, and drops the rest.
    source: infer/space_to_batch_infer.c and infer/space_to_batch_nd_infer.c
    case:
      inputs:
        x: [[[[0]]]]
      attrs: {block_shape: [1, 2]}
