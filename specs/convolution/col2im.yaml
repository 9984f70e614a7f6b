op: col2im
doc: >-
  The transpose of im2col: each column is a block of pixels, which is added into images of the given spatial
  shape. What falls on the pads is dropped. Other numbers of spatial axes than two need every attribute.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  image_shape: {type: ints}
  block_shape: {type: ints}
  strides: {type: ints, default: [1, 1]}
  pads: {type: ints, default: [0, 0, 0, 0]}
  dilations: {type: ints, default: [1, 1]}
requires:
  three_dims: rank(x) == 3
  block_positive: all(length > 0 for length in block_shape)
  strides_positive: all(stride > 0 for stride in strides)
  dilations_positive: all(dilation > 0 for dilation in dilations)
  whole_blocks: shape(x)[1] % prod(block_shape) == 0
  one_column_per_block: >-
    not len(image_shape) == len(block_shape) == len(strides) == len(dilations) == len(pads) / 2
    or shape(x)[2] == prod(window_counts(image_shape, block_shape, strides, pads, dilations))
assumes:
  same_spatial_axes: 0 < len(image_shape) == len(block_shape) == len(strides) == len(dilations) == len(pads) / 2
  pads_not_negative: min(pads) >= 0
  only_batch_empty: min(*shape(x)[1:], *image_shape) > 0
  block_fits: >-
    all(span <= size for span, size
    in zip(window_spans(block_shape, dilations), padded_sizes(image_shape, pads)))
extensions:
  other_ranks: len(block_shape) != 2
outputs:
  y:
    dtype: T
    shape: "[shape(x)[0], shape(x)[1] // prod(block_shape), *image_shape]"
gradient:
  x: im2col(dy, block_shape, strides, pads, dilations)
draw:
  layer: any_convolution(one_of(1, 2, 3) if other_ranks else 2)
  image_shape: layer["image"]
  block_shape: layer["kernel"]
  strides: layer["strides"]
  pads: layer["pads"]
  dilations: layer["dilations"]
  blocks: prod(window_counts(image_shape, block_shape, strides, pads, dilations))
  x: tensor([layer["batch"], layer["groups"] * layer["inputs"] * prod(block_shape), blocks])
examples:
  - given:
      x: [[[1, 2], [3, 4], [5, 6], [7, 8]]]
      image_shape: [2, 3]
      block_shape: [2, 2]
      dy: [[[[1, 2, 3], [4, 5, 6]]]]
    expect: {y: [[[[1, 5, 4], [5, 13, 8]]]]}
    gradient: {x: [[[1, 2], [2, 3], [4, 5], [5, 6]]]}
  - given: {x: [[[1], [2]]], image_shape: [1, 2], block_shape: [1, 2], pads: [0, 1, 0, 0], dilations: [1, 2]}
    expect: {y: [[[[0, 2]]]]}
  - given: {x: [[[1, 2, 3]]], image_shape: [1, 2], block_shape: [1, 1]}
    breaks: one_column_per_block
