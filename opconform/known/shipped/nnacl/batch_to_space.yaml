format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: batch_to_space
    check: infer
    route: [BatchToSpaceInferShape]
    verdicts: [rejected]
    when: shape(x)[0] == 0
    severity: intended
    cause: batch-to-space-refuses-an-empty-batch
    reason: An empty batch is refused.
    source: "infer/batch_to_space_infer.c, SetOutputShapeFromInput: a guard asks for at least one block of images"
    case:
      inputs:
        x: {shape: [0, 1, 1, 1]}
      attrs: {block_shape: [1, 1]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: batch_to_space
    check: invalid
    route: ["infer: BatchToSpaceInferShape"]
    breaks: batch_fits
    verdicts: [accepted]
    when: shape(x)[0] > prod(block_shape) and all(shape(x)[0] % side == 0 for side in block_shape)
    cause: batch-to-space-checks-each-block-alone
    reason: Shape inference checks that each side of the block divides the batch, but not that their product does.
    source: infer/batch_to_space_infer.c, SetOutputShapeFromInput
    case:
      inputs:
        x: [[[[0]]], [[[0]]], [[[0]]], [[[0]]], [[[0]]], [[[0]]]]
      attrs: {block_shape: [2, 2]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: batch_to_space
    check: invalid
    route: ["infer: BatchToSpaceInferShape"]
    breaks: crops_fit
    verdicts: [accepted]
    cause: batch-to-space-crops-unchecked
    reason: Shape inference does not check that the crops fit the image, and gives a negative size.
    source: infer/batch_to_space_infer.c, SetOutputShapeFromInput
    case:
      inputs:
        x: [[[[0]]]]
      attrs: {block_shape: [1, 1], crops: [0, 1, 0, 1]}
