op: space_to_batch
doc: >-
  Pads an NCHW image with zeros, cuts it into blocks, and makes an image of each place in the block. The new
  batch is ordered by the row in the block, then the column, then the old batch. `pads` is top, left, bottom,
  right.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  block_shape: {type: ints}
  pads: {type: ints, default: [0, 0, 0, 0]}
requires:
  is_image: rank(x) == 4
  blocks_positive: all(size >= 1 for size in block_shape)
  blocks_fit: all(size % block == 0 for size, block in zip(padded_sizes(shape(x)[2:], pads), block_shape))
assumes:
  # Some libraries take any number of spatial axes, and crop by a negative width.
  two_axes: len(block_shape) == 2 and len(pads) == 4
  pads_not_negative: min(pads) >= 0
outputs:
  y:
    dtype: T
    shape: >-
      [shape(x)[0] * prod(block_shape), shape(x)[1],
      *[size // block for size, block in zip(padded_sizes(shape(x)[2:], pads), block_shape)]]
define:
  padded: pad(x, [0, 0, *pads[:2], 0, 0, *pads[2:]])
  rows: shape(padded)[2] // block_shape[0]
  columns: shape(padded)[3] // block_shape[1]
  cut: reshape(padded, [*shape(x)[:2], rows, block_shape[0], columns, block_shape[1]])
  placed: permute_dims(cut, [3, 5, 0, 1, 2, 4])
  y: reshape(placed, [shape(x)[0] * prod(block_shape), shape(x)[1], rows, columns])
gradient:
  x: batch_to_space(dy, block_shape, pads)
draw:
  dims: any_shape(4, 4)
  block_shape: one_of([2, 2], [2, 2], [3, 3], [1, 1], [4, 4], [1, 2], [2, 1], [2, 3], [3, 2])
  pads: >-
    [any_int(0, 3) for side in range(4)] if one_of(true, true, false) else one_of([0, 0, 0, 0], [0, 0, 1, 1])
  # The image grows until it is whole blocks, and two of them if it was shorter than that.
  image: >-
    [size + -(size + before + after) % block + (block if 1 < size <= block else 0)
    for size, block, before, after in zip(dims[2:], block_shape, pads[:2], pads[2:])]
  x: tensor(dims[:2] + image)
examples:
  - given: {x: [[[[1, 2], [3, 4]]], [[[5, 6], [7, 8]]]], block_shape: [2, 2]}
    expect: {y: [[[[1]]], [[[5]]], [[[2]]], [[[6]]], [[[3]]], [[[7]]], [[[4]]], [[[8]]]]}
  - given: {x: [[[[1, 2, 3]]]], block_shape: [1, 2], pads: [0, 1, 0, 0], dy: [[[[4, 5]]], [[[6, 7]]]]}
    expect: {y: [[[[0, 2]]], [[[1, 3]]]]}
    gradient: {x: [[[[6, 5, 7]]]]}
  - given: {x: [[[[1, 2, 3]]]], block_shape: [1, 2]}
    breaks: blocks_fit
