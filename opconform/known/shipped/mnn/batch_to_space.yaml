format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: batch_to_space
    check: forward
    route: [expr.batch_to_space_nd/NCHW, expr.batch_to_space_nd/NHWC, expr.batch_to_space_nd/NC4HW4, expr.batch_to_space_nd/NCHW/4 threads, expr.batch_to_space_nd/NCHW/fp16, expr.batch_to_space_nd/NC4HW4/fp16]
    verdicts: [wrong_value, special, crash, corrupted, timeout]
    when: size(y) > 0 and any(row != column for row in [(crops[0] - i + block_shape[0] - 1) // block_shape[0] for i in range(block_shape[0]) if (i - crops[0]) % block_shape[0] < shape(y)[2]] for column in [(crops[1] - j + block_shape[1] - 1) // block_shape[1] for j in range(block_shape[1]) if (j - crops[1]) % block_shape[1] < shape(y)[3]])
    unstable: true
    cause: space-to-batch-starts-columns-from-the-row
    reason: The first column of each block is worked out from its first row, so most padding or cropping at the top or left shifts the columns.
    source: source/geometry/GeometrySpaceToBatchND.cpp, GeometrySpaceToBatchND::onCompute (inWidthStart uses validHStart)
    case:
      inputs:
        x: [[[[1, 2, 3]]], [[[4, 5, 6]]]]
      attrs: {block_shape: [2, 1], crops: [1, 2, 0, 0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: batch_to_space
    check: forward
    route: [expr.batch_to_space_nd/NHWC]
    verdicts: [wrong_value, special]
    when: shape(y)[0] > 1 and size(y) > 0 and (prod(shape(x)[2:]) > 1 or prod(shape(y)[2:]) > 1)
    cause: space-to-batch-merges-batch-and-channels-in-nhwc
    reason: Batch and channels are copied as one axis, which they are not in NHWC, so a batch of several images is garbled.
    source: source/geometry/GeometrySpaceToBatchND.cpp, GeometrySpaceToBatchND::onCompute
    case:
      inputs:
        x: [[[[1], [2]]], [[[3], [4]]]]
      attrs: {block_shape: [1, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: batch_to_space
    check: invalid
    route: [expr.batch_to_space_nd/NCHW]
    verdicts: [accepted, crash, corrupted, timeout]
    breaks: blocks_positive
    cause: batch-to-space-shape-unchecked
    reason: A block size of 0 is divided by.
    source: source/shape/ShapeBatchToSpaceND.cpp, BatchToSpaceNDSizeComputer
    case:
      inputs:
        x: [[[[0]]]]
      attrs: {block_shape: [0, 0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: batch_to_space
    check: invalid
    route: [expr.batch_to_space_nd/NCHW]
    verdicts: [accepted, crash, corrupted, timeout]
    breaks: batch_fits
    cause: batch-to-space-shape-unchecked
    reason: A batch that the blocks do not divide is cut short, not refused.
    source: source/shape/ShapeBatchToSpaceND.cpp, BatchToSpaceNDSizeComputer
    case:
      inputs:
        x: [[[[0]]]]
      attrs: {block_shape: [2, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: batch_to_space
    check: invalid
    route: [expr.batch_to_space_nd/NCHW]
    verdicts: [accepted, crash, corrupted, timeout]
    breaks: is_image
    cause: batch-to-space-shape-unchecked
    reason: An input with too few axes is not refused.
    source: source/shape/ShapeBatchToSpaceND.cpp, BatchToSpaceNDSizeComputer
    case:
      inputs:
        x: [[[0]], [[0]]]
      attrs: {block_shape: [2, 1]}
