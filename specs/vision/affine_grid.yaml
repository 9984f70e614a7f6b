op: affine_grid
doc: >-
  The grid for grid_sample that a batch of affine maps gives. `size` is the shape of the images to be made, and
  theta is (batch, 2, 3), or (batch, 3, 4) for volumes. Each map is applied to the centre of every pixel, in
  grid_sample's coordinates.
types:
  T: [floating]
inputs:
  theta: {dtype: T}
attrs:
  size: {type: ints}
  align_corners: {type: bool, default: false}
requires:
  images_or_volumes: len(size) in [4, 5]
  matrix_fits: len(size) not in [4, 5] or shape(theta)[1:] == [len(size) - 2, len(size) - 1]
assumes:
  same_batch: shape(theta)[0] == size[0]
  sizes_positive: min(size) > 0
  # One pixel cannot be at both -1 and 1.
  two_corners: not align_corners or min(size[2:]) > 1
extensions:
  volumes: len(size) == 5
outputs:
  grid:
    dtype: T
    shape: "[size[0], *size[2:], len(size) - 2]"
define:
  centres: pixel_centres(theta, size[2:], align_corners)
  grid: reshape(centres @ permute_dims(theta, [0, 2, 1]), [size[0], *size[2:], len(size) - 2])
gradient:
  theta: permute_dims(reshape(dy, [size[0], prod(size[2:]), len(size) - 2]), [0, 2, 1]) @ centres
draw:
  drawn: any_shape(4, 4, 1) if volumes else any_shape(3, 3, 1)
  size: "[drawn[0], any_int(1, 3), *[max(length, 2) if align_corners else length for length in drawn[1:]]]"
  theta: tensor([size[0], len(size) - 2, len(size) - 1])
examples:
  - given: {theta: [[[2, 0, 1], [4, 3, 0]]], size: [1, 1, 1, 2], dy: [[[[2, 4], [6, 0]]]]}
    expect: {grid: [[[[0, -2], [2, 2]]]]}
    gradient: {theta: [[[2, 0, 8], [-2, 0, 4]]]}
  - given: {theta: [[[1, 0, 0], [0, 1, 0]]], size: [1, 3, 2, 3], align_corners: true}
    expect: {grid: [[[[-1, -1], [0, -1], [1, -1]], [[-1, 1], [0, 1], [1, 1]]]]}
  - given: {theta: [[[0, 0, 2, 0], [0, 0, 0, 5], [1, 1, 0, 0]]], size: [1, 1, 2, 1, 1]}
    expect: {grid: [[[[[-1, 5, 0]]], [[[1, 5, 0]]]]]}
  - given: {theta: [[[1, 0], [0, 1]]], size: [1, 1, 2, 2]}
    breaks: matrix_fits
