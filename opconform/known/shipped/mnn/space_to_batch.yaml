format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: space_to_batch
    check: forward
    route: [expr.space_to_batch_nd/NCHW, expr.space_to_batch_nd/NHWC, expr.space_to_batch_nd/NC4HW4, expr.space_to_batch_nd/NCHW/4 threads, expr.space_to_batch_nd/NCHW/fp16, expr.space_to_batch_nd/NC4HW4/fp16]
    verdicts: [wrong_value, special, crash, corrupted, timeout]
    when: size(x) > 0 and any(row != column for row in [(pads[0] - i + block_shape[0] - 1) // block_shape[0] for i in range(block_shape[0]) if (i - pads[0]) % block_shape[0] < shape(x)[2]] for column in [(pads[1] - j + block_shape[1] - 1) // block_shape[1] for j in range(block_shape[1]) if (j - pads[1]) % block_shape[1] < shape(x)[3]])
    unstable: true
    cause: space-to-batch-starts-columns-from-the-row
    reason: The first column of each block is worked out from its first row, so most padding or cropping at the top or left shifts the columns.
    source: source/geometry/GeometrySpaceToBatchND.cpp, GeometrySpaceToBatchND::onCompute (inWidthStart uses validHStart)
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {block_shape: [1, 2], pads: [2, 2, 0, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: space_to_batch
    check: forward
    route: [expr.space_to_batch_nd/NHWC]
    verdicts: [wrong_value, special]
    when: shape(x)[0] > 1 and size(x) > 0 and (prod(shape(x)[2:]) > 1 or prod(shape(y)[2:]) > 1)
    cause: space-to-batch-merges-batch-and-channels-in-nhwc
    reason: Batch and channels are copied as one axis, which they are not in NHWC, so a batch of several images is garbled.
    source: source/geometry/GeometrySpaceToBatchND.cpp, GeometrySpaceToBatchND::onCompute
    case:
      inputs:
        x: [[[[1], [2]]], [[[3], [4]]]]
      attrs: {block_shape: [1, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: space_to_batch
    check: forward
    route: [expr.space_to_batch_nd/NC4HW4]
    verdicts: [rejected, crash]
    when: size(x) == 0 and size(y) > 0
    cause: space-to-batch-refuses-an-empty-packed-input
    reason: An empty packed image cannot be padded. It is refused, or the process dies of a division by zero.
    source: source/geometry/GeometrySpaceToBatchND.cpp, GeometrySpaceToBatchND::onCompute
    case:
      inputs:
        x: {shape: [1, 1, 0, 4]}
      attrs: {block_shape: [1, 2], pads: [3, 2, 0, 2]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: space_to_batch
    check: invalid
    route: [expr.space_to_batch_nd/NCHW]
    verdicts: [accepted, crash, corrupted, timeout]
    breaks: blocks_fit
    cause: space-to-batch-blocks-unchecked
    reason: An image that is not whole blocks is cut short, not refused.
    source: source/shape/ShapeSpaceToBatchND.cpp, SpaceToBatchNDSizeComputer
    case:
      inputs:
        x: [[[[0]]]]
      attrs: {block_shape: [1, 2]}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: space_to_batch
    check: forward
    route: [expr.space_to_batch_nd/NC4HW4, expr.space_to_batch_nd/NCHW/fp16, expr.space_to_batch_nd/NC4HW4/fp16]
    verdicts: [rejected, crash]
    when: size(x) == 0 and size(y) > 0
    unstable: true
    cause: space-to-batch-refuses-an-empty-packed-input
    reason: An empty packed image cannot be padded, nor can one in float16. It is refused, or the process dies.
    source: source/geometry/GeometrySpaceToBatchND.cpp, GeometrySpaceToBatchND::onCompute
    case:
      inputs:
        x: {shape: [1, 2, 0, 3]}
      attrs: {block_shape: [1, 2], pads: [3, 1, 1, 2]}
