op: im2col
doc: >-
  The windows of NCHW images as the columns of a matrix for each image. A column lists a window's taps in
  row-major order, channel by channel, and the columns are in row-major order too. The pads are zeros, at the
  start of each axis and then at the end of each. Other numbers of spatial axes than two need every attribute.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  kernel_shape: {type: ints}
  strides: {type: ints, default: [1, 1]}
  pads: {type: ints, default: [0, 0, 0, 0]}
  dilations: {type: ints, default: [1, 1]}
requires:
  rank_matches: rank(x) == len(kernel_shape) + 2
  kernel_positive: all(length > 0 for length in kernel_shape)
  strides_positive: all(stride > 0 for stride in strides)
  dilations_positive: all(dilation > 0 for dilation in dilations)
assumes:
  same_spatial_axes: 0 < len(kernel_shape) == len(strides) == len(dilations) == len(pads) / 2
  pads_not_negative: min(pads) >= 0
  only_batch_empty: min(shape(x)[1:]) > 0
  kernel_fits: >-
    all(span <= size for span, size
    in zip(window_spans(kernel_shape, dilations), padded_sizes(shape(x)[2:], pads)))
extensions:
  other_ranks: len(kernel_shape) != 2
outputs:
  y:
    dtype: T
    shape: >-
      [shape(x)[0], shape(x)[1] * prod(kernel_shape),
      prod(window_counts(shape(x)[2:], kernel_shape, strides, pads, dilations))]
gradient:
  x: col2im(dy, shape(x)[2:], kernel_shape, strides, pads, dilations)
draw:
  layer: any_convolution(one_of(1, 2, 3) if other_ranks else 2)
  kernel_shape: layer["kernel"]
  strides: layer["strides"]
  pads: layer["pads"]
  dilations: layer["dilations"]
  x: tensor([layer["batch"], layer["groups"] * layer["inputs"], *layer["image"]])
examples:
  - given: {x: [[[[1, 2, 3], [4, 5, 6]]]], kernel_shape: [2, 2], dy: [[[1, 2], [3, 4], [5, 6], [7, 8]]]}
    expect: {y: [[[1, 2], [2, 3], [4, 5], [5, 6]]]}
    gradient: {x: [[[[1, 5, 4], [5, 13, 8]]]]}
  - given: {x: [[[[1, 2]], [[3, 4]]]], kernel_shape: [1, 2], pads: [0, 1, 0, 0], dilations: [1, 2]}
    expect: {y: [[[0], [2], [0], [4]]]}
  - given: {x: [[[1, 2]]], kernel_shape: [1, 1]}
    breaks: rank_matches
