op: space_to_depth
doc: >-
  Moves each square block of an NCHW image into the channels. The new channel is ordered by the row in the
  block, then the column, then the old channel.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  blocksize: {type: int}
requires:
  is_image: rank(x) == 4
  blocksize_positive: blocksize >= 1
  blocks_fit: shape(x)[2] % blocksize == 0 and shape(x)[3] % blocksize == 0
outputs:
  y:
    dtype: T
    shape: "[shape(x)[0], shape(x)[1] * blocksize ** 2, shape(x)[2] // blocksize, shape(x)[3] // blocksize]"
define:
  rows: shape(x)[2] // blocksize
  columns: shape(x)[3] // blocksize
  cut: reshape(x, [*shape(x)[:2], rows, blocksize, columns, blocksize])
  placed: permute_dims(cut, [0, 3, 5, 1, 2, 4])
  y: reshape(placed, [shape(x)[0], shape(x)[1] * blocksize ** 2, rows, columns])
gradient:
  x: depth_to_space(dy, blocksize, "DCR")
draw:
  dims: any_shape(4, 4)
  blocksize: one_of(1, 2, 2, 2, 3, 4)
  # The number of blocks. A large image gives up some of its longest axis to make room for them.
  blocks: >-
    [-(-size // blocksize ** 2) if size == max(dims) and prod(dims) > 200 else size for size in dims]
  x: tensor([blocks[0], blocks[1], blocks[2] * blocksize, blocks[3] * blocksize])
examples:
  - given: {x: [[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]], blocksize: 2}
    expect: {y: [[[[1]], [[5]], [[2]], [[6]], [[3]], [[7]], [[4]], [[8]]]]}
  - given: {x: [[[[1, 2, 3], [4, 5, 6]]]], blocksize: 2}
    breaks: blocks_fit
