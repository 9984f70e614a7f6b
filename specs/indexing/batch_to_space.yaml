op: batch_to_space
doc: >-
  The inverse of `space_to_batch`: interleaves the images of an NCHW batch into blocks, and crops the result.
  `crops` is top, left, bottom, right.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  block_shape: {type: ints}
  crops: {type: ints, default: [0, 0, 0, 0]}
requires:
  is_image: rank(x) == 4
  blocks_positive: all(size >= 1 for size in block_shape)
  batch_fits: shape(x)[0] % prod(block_shape) == 0
  crops_fit: >-
    all(size * block >= before + after
    for size, block, before, after in zip(shape(x)[2:], block_shape, crops[:2], crops[2:]))
assumes:
  # Some libraries take any number of spatial axes, and pad by a negative width.
  two_axes: len(block_shape) == 2 and len(crops) == 4
  crops_not_negative: min(crops) >= 0
outputs:
  y:
    dtype: T
    shape: >-
      [shape(x)[0] // prod(block_shape), shape(x)[1], *[size * block - before - after
      for size, block, before, after in zip(shape(x)[2:], block_shape, crops[:2], crops[2:])]]
define:
  batch: shape(x)[0] // prod(block_shape)
  height: shape(x)[2] * block_shape[0]
  width: shape(x)[3] * block_shape[1]
  cut: reshape(x, [*block_shape, batch, *shape(x)[1:]])
  whole: reshape(permute_dims(cut, [2, 3, 4, 0, 5, 1]), [batch, shape(x)[1], height, width])
  rows: take(whole, arange(crops[0], height - crops[2], dtype='int64'), 2)
  y: take(rows, arange(crops[1], width - crops[3], dtype='int64'), 3)
gradient:
  x: space_to_batch(dy, block_shape, crops)
draw:
  dims: any_shape(4, 4)
  block_shape: one_of([2, 2], [2, 2], [3, 3], [1, 1], [4, 4], [1, 2], [2, 1], [2, 3], [3, 2])
  # A large image gives up some of its longest axis to make room for the blocks.
  sizes: >-
    [-(-size // prod(block_shape)) if size == max(dims) and prod(dims) > 2000 else size for size in dims]
  x: tensor([sizes[0] * prod(block_shape), *sizes[1:]])
  room: "[max(size * block - 1, 0) for size, block in zip(sizes[2:], block_shape)]"
  begins: "[min(any_int(0, 3), most) for most in room]"
  ends: "[min(any_int(0, 3), most - begin) for most, begin in zip(room, begins)]"
  crops: one_of(begins + ends, begins + ends, ends + begins, ends + begins, [0, 0, 0, 0])
examples:
  - given: {x: [[[[1]]], [[[5]]], [[[2]]], [[[6]]], [[[3]]], [[[7]]], [[[4]]], [[[8]]]], block_shape: [2, 2]}
    expect: {y: [[[[1, 2], [3, 4]]], [[[5, 6], [7, 8]]]]}
  - given: {x: [[[[9, 2]]], [[[1, 3]]]], block_shape: [1, 2], crops: [0, 1, 0, 0], dy: [[[[4, 5, 6]]]]}
    expect: {y: [[[[1, 2, 3]]]]}
    gradient: {x: [[[[0, 5]]], [[[4, 6]]]]}
  - given: {x: [[[[1]]], [[[2]]]], block_shape: [2, 2]}
    breaks: batch_fits
