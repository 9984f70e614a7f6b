op: crop_and_resize
doc: >-
  TensorFlow's op, on NCHW images. Each box is a top, left, bottom and right, where 0 and 1 are the centres of
  the outer pixels, and may be flipped. It is sampled from the image that its index names, at evenly spaced
  points that include its corners, or at its centre for a size of 1. A point outside the image gives
  `extrapolation_value`. `nearest` takes the later pixel at an exact tie. The boxes have no gradient.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  boxes: {dtype: T}
  box_indices: {dtype: int64}
attrs:
  crop_size: {type: ints}
  method: {type: str, choices: [bilinear, nearest], default: bilinear}
  extrapolation_value: {type: float, default: 0, optional: true}
requires:
  four_dims: rank(x) == 4
  four_coordinates: shape(boxes)[1:] == [4]
  one_index_per_box: shape(box_indices) == shape(boxes)[:1]
  indices_in_range: all_within(box_indices, 0, shape(x)[0] - 1)
assumes:
  two_positive_sizes: len(crop_size) == 2 and min(crop_size) > 0
  only_batch_empty: min(shape(x)[1:]) > 0
outputs:
  y:
    dtype: T
    shape: "[shape(boxes)[0], shape(x)[1], *crop_size]"
gradient:
  x: crop_and_resize_gradient(dy, shape(x), boxes, box_indices, method)
draw:
  resizing: any_resizing()
  x: tensor(resizing[0])
  crop_size: resizing[1]
  room: max(25000 // (shape(x)[1] * prod(crop_size)), 1) if size(x) else 0
  count: min(max(any_length(), shape(x)[0]), room)
  boxes: any_crops(count)
  box_indices: integers([count], 0, shape(x)[0] - 1)
  extrapolation_value: one_of(0, any_scalar(x), any_scalar(x))
examples:
  - given:
      {x: [[[[9, 9, 9]]], [[[0, 4, 12]]]], boxes: [[0, 0.25, 1, 1]], box_indices: [1], crop_size: [1, 3], dy: [[[[2, 4, 1]]]]}
    expect: {y: [[[[2, 6, 12]]]]}
    gradient: {x: [[[[0, 0, 0]]], [[[1, 4, 2]]]]}
  - given:
      {x: [[[[1, 2, 3]]]], boxes: [[0, 1.25, 0, 0.25]], box_indices: [0], crop_size: [1, 3], method: nearest, extrapolation_value: -1}
    expect: {y: [[[[-1, 3, 2]]]]}
  - given: {x: [[[[1]]]], boxes: [[0, 0, 1, 1]], box_indices: [1], crop_size: [1, 1]}
    breaks: indices_in_range
