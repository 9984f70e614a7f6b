format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: space_to_batch
    check: forward
    route: [SameDiff.SpaceToBatch]
    verdicts: [wrong_value, special, wrong_shape, rejected]
    when: pads[0] != pads[1] or pads[2] != pads[3]
    cause: space-to-batch-ignores-the-first-pads
    reason: The constructor passes the second pair of pads twice, so the height is padded as the width is.
    source: org.nd4j.linalg.api.ops.impl.transforms.custom.SpaceToBatch, the constructor that takes paddingTop and paddingBottom
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {block_shape: [2, 2], pads: [0, 1, 1, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: space_to_batch
    check: gradient
    route: [SameDiff.SpaceToBatch]
    verdicts: [wrong_value, special, wrong_shape, rejected]
    when: pads[0] != pads[1] or pads[2] != pads[3]
    cause: space-to-batch-ignores-the-first-pads
    reason: The constructor passes the second pair of pads twice, so the height is padded as the width is.
    source: org.nd4j.linalg.api.ops.impl.transforms.custom.SpaceToBatch, the constructor that takes paddingTop and paddingBottom
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {block_shape: [2, 2], pads: [0, 1, 1, 0]}
      dy: [[[[1]]], [[[2]]], [[[3]]], [[[4]]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: space_to_batch
    check: forward
    route: [space_to_batch_nd, space_to_batch_nd/f, space_to_batch_nd/view, space_to_batch_nd/prefilled, space_to_batch, space_to_batch/f, space_to_batch/view, space_to_batch/prefilled, SameDiff.SpaceToBatch, space_to_batch_nd/3 threads, space_to_batch/3 threads]
    verdicts: [rejected]
    when: size(x) == 0
    cause: space-to-batch-has-no-empty-case
    reason: An empty input is not handled apart, and the kernel throws on it.
    source: libnd4j/include/ops/declarable/generic/transforms/space_to_batch.cpp and space_to_batch_nd.cpp
    case:
      inputs:
        x: {shape: [0, 1, 2, 2]}
      attrs: {block_shape: [2, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: space_to_batch
    check: invalid
    route: [space_to_batch_nd, "infer: space_to_batch_nd.calculateOutputShape"]
    verdicts: [accepted, crash, corrupted, timeout]
    breaks: blocks_positive
    cause: space-to-batch-nd-blocks-unchecked
    reason: A block size below 1 is not refused, and 0 is divided by.
    source: libnd4j/include/ops/declarable/generic/transforms/space_to_batch_nd.cpp, DECLARE_SHAPE_FN
    case:
      inputs:
        x: [[[[0]]]]
      attrs: {block_shape: [1, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: space_to_batch
    check: invalid
    route: ["infer: space_to_batch_nd.calculateOutputShape"]
    verdicts: [accepted]
    breaks: blocks_fit
    cause: space-to-batch-nd-shape-function-defers-its-check
    reason: The shape function rounds down an image that is not whole blocks.
    source: libnd4j/include/ops/declarable/generic/transforms/space_to_batch_nd.cpp, DECLARE_SHAPE_FN
    case:
      inputs:
        x: [[[[0, 0, 0]]]]
      attrs: {block_shape: [1, 2]}
