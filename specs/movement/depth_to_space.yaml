op: depth_to_space
doc: >-
  Moves the channels of an NCHW image into square blocks. In mode DCR, which undoes `space_to_depth`, the old
  channel is ordered by the place in the block and then the new channel; in CRD, the other way round.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  blocksize: {type: int}
  mode: {type: str, choices: [DCR, CRD], default: DCR}
requires:
  is_image: rank(x) == 4
  blocksize_positive: blocksize >= 1
  blocks_fit: shape(x)[1] % blocksize ** 2 == 0
outputs:
  y:
    dtype: T
    shape: "[shape(x)[0], shape(x)[1] // blocksize ** 2, shape(x)[2] * blocksize, shape(x)[3] * blocksize]"
define:
  channels: shape(x)[1] // blocksize ** 2
  depth: '[blocksize, blocksize, channels] if mode == "DCR" else [channels, blocksize, blocksize]'
  order: '[0, 3, 4, 1, 5, 2] if mode == "DCR" else [0, 1, 4, 2, 5, 3]'
  placed: permute_dims(reshape(x, [shape(x)[0], *depth, *shape(x)[2:]]), order)
  y: reshape(placed, [shape(x)[0], channels, shape(x)[2] * blocksize, shape(x)[3] * blocksize])
gradient:
  x: reshape(permute_dims(reshape(dy, shape(placed)), [index_of(order, axis) for axis in range(6)]), shape(x))
draw:
  dims: any_shape(4, 4)
  blocksize: one_of(1, 2, 2, 2, 3, 4)
  # The number of blocks. A large image gives up some of its longest axis to make room for them.
  blocks: >-
    [-(-size // blocksize ** 2) if size == max(dims) and prod(dims) > 200 else size for size in dims]
  x: tensor(with_item(blocks, 1, blocks[1] * blocksize ** 2))
examples:
  - given: {x: [[[[1]], [[2]], [[3]], [[4]], [[5]], [[6]], [[7]], [[8]]]], blocksize: 2}
    expect: {y: [[[[1, 3], [5, 7]], [[2, 4], [6, 8]]]]}
  - given: {x: [[[[1]], [[2]], [[3]], [[4]], [[5]], [[6]], [[7]], [[8]]]], blocksize: 2, mode: CRD}
    expect: {y: [[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]]}
  - given: {x: [[[[1]], [[2]]]], blocksize: 2}
    breaks: blocks_fit
