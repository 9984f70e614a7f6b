op: grid_sample
doc: >-
  Samples each NCHW image at the points of its grid, which has the shape (batch, height, width, 2) and lists x
  before y. Volumes have one more axis, and points of three. -1 and 1 are the outer sides of the outer pixels,
  or with align_corners their centres. Beyond the image lie zeros, copies of the border, or its reflections
  about -1 and 1. `nearest` takes the even pixel at an exact tie, and `cubic` is Keys' filter with -0.75. A
  point that is not finite, or is more than 2³¹ pixels out, has no right answer.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  grid: {dtype: T}
attrs:
  mode: {type: str, choices: [linear, nearest], optional_choices: [cubic], default: linear}
  padding_mode: {type: str, choices: [zeros, border, reflection], default: zeros}
  align_corners: {type: bool, default: false}
requires:
  has_spatial_axes: rank(x) > 2
  same_rank: rank(grid) == rank(x)
  same_batch: shape(grid)[0] == shape(x)[0]
  coordinate_for_each_axis: shape(grid)[-1] == rank(x) - 2
assumes:
  images_or_volumes: rank(x) == 4 or (rank(x) == 5 and mode != "cubic")
  only_batch_empty: min(shape(x)[1:]) > 0 and min(shape(grid)[1:]) > 0
extensions:
  volumes: rank(x) == 5
outputs:
  y:
    dtype: T
    shape: "[*shape(x)[:2], *shape(grid)[1:-1]]"
conventions:
  cubic_border:
    taps: With `border`, each tap of the cubic filter is moved onto the image, as in PyTorch.
    point: A point outside the image is first moved onto it, as in ONNX's reference.
gradient:
  both: grid_sample_gradients(dy, x, grid, mode, padding_mode, align_corners)
  x: both[0]
  grid: both[1]
draw:
  resizing: any_resizing()
  image: resizing[0]
  is_large: max(prod(image), prod(resizing[1])) > 20000
  # The depth is any of the three axes.
  depth_axis: any_int(0, 2)
  x: tensor(with_inserted(image, 2 + depth_axis, 2 if is_large else any_int(1, 4)) if volumes else image)
  plane: "[min(length, 100) if volumes and prod(resizing[1]) > 20000 else length for length in resizing[1]]"
  points: with_inserted(plane, depth_axis, 1 if is_large else any_int(1, 3)) if volumes else plane
  reach: one_of(1, 1, 1.25, 1.25, 2, 6)
  grid: tensor([image[0], *points, len(points)], -reach, reach)
  mode: one_of("linear", "linear", "nearest", "linear" if volumes or prod(points) > 20000 else "cubic")
examples:
  - given: {x: [[[[0, 4], [8, 12]]]], grid: [[[[0, -0.5], [0.25, 0], [1, 0.5]]]]}
    expect: {y: [[[[2, 7, 6]]]]}
  - given: {x: [[[[0, 4], [8, 12]]]], grid: [[[[0.5, 0]]]], align_corners: true, dy: [[[[8]]]]}
    expect: {y: [[[[7]]]]}
    gradient: {x: [[[[1, 3], [1, 3]]]], grid: [[[[16, 32]]]]}
  - given: {x: [[[[2, 6]]]], grid: [[[[1, 0], [2, 0]]]], padding_mode: border}
    expect: {y: [[[[6, 6]]]]}
  - given: {x: [[[[2, 6]]]], grid: [[[[1.75, 0], [-3, 0]]]], padding_mode: reflection}
    expect: {y: [[[[5, 6]]]]}
  - given: {x: [[[[1, 2, 3, 4]]]], grid: [[[[-0.5, 0], [0, 0], [0.5, 0], [1.25, 0]]]], mode: nearest}
    expect: {y: [[[[1, 3, 3, 0]]]]}
  - given: {x: [[[[32, 0, 64, 0]]]], grid: [[[[0, 0]]]], mode: cubic}
    expect: {y: [[[[35]]]]}
  - given: {x: [[[[[2]], [[6]]]]], grid: [[[[[0, 0, 0.25]]]]]}
    expect: {y: [[[[[5]]]]]}
  - given: {x: [[[[1]]]], grid: [[[[0, 0, 0]]]]}
    breaks: coordinate_for_each_axis
