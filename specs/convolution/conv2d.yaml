op: conv2d
doc: >-
  Cross-correlation of NCHW images with weights of shape (outputs, inputs / groups, height, width), plus a
  bias for each output channel. The pads are zeros, at the top, left, bottom and right. Where an infinite or
  NaN weight meets padding there is no right answer, since a kernel may skip the padding or multiply by it.
  With strides of 1 and more than one tap, Winograd's method passes as approximate: its error follows the
  largest pixel, and it spreads a NaN or an infinity to nearby outputs.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  w: {dtype: T}
  bias: {dtype: T, optional: true}
attrs:
  strides: {type: ints, default: [1, 1]}
  pads: {type: ints, default: [0, 0, 0, 0]}
  dilations: {type: ints, default: [1, 1]}
  groups: {type: int, default: 1}
requires:
  four_dims: rank(x) == 4 and rank(w) == 4
  strides_positive: all(stride > 0 for stride in strides)
  dilations_positive: all(dilation > 0 for dilation in dilations)
  groups_positive: groups > 0
  channels_match: shape(x)[1] / groups == shape(w)[1]
  groups_divide_outputs: shape(w)[0] % groups == 0
  bias_matches: not given(bias) or shape(bias) == shape(w)[:1]
assumes:
  two_spatial_axes: len(strides) == 2 and len(dilations) == 2 and len(pads) == 4
  pads_not_negative: min(pads) >= 0
  only_batch_empty: min(*shape(x)[1:], *shape(w)) > 0
  kernel_fits: >-
    all((shape(w)[2 + i] - 1) * dilations[i] < shape(x)[2 + i] + pads[i] + pads[2 + i] for i in range(2))
outputs:
  y:
    dtype: T
    shape: "[shape(x)[0], shape(w)[0], *window_counts(shape(x)[2:], shape(w)[2:], strides, pads, dilations)]"
gradient:
  unread: >-
    [(size - span) % stride for size, span, stride
    in zip(padded_sizes(shape(x)[2:], pads), window_spans(shape(w)[2:], dilations), strides)]
  x: conv2d_transpose(dy, w, strides, pads, dilations, groups, output_padding=unread)
  w: conv2d_weight_gradient(x, dy, shape(w), strides, pads, dilations)
  bias: reduce_sum(dy, [0, 2, 3])
draw:
  layer: any_convolution()
  strides: layer["strides"]
  pads: layer["pads"]
  dilations: layer["dilations"]
  groups: layer["groups"]
  x: tensor([layer["batch"], groups * layer["inputs"], *layer["image"]])
  w: tensor([groups * layer["outputs"], layer["inputs"], *layer["kernel"]])
  bias: tensor([groups * layer["outputs"]])
corners:
  # Over hundreds of channels, a bias as small as the weights is within the error of Winograd's method.
  bias_dominates:
    w: uniform([groups * layer["outputs"], layer["inputs"], *layer["kernel"]], -0.0625, 0.0625)
    bias: uniform([groups * layer["outputs"]], -16, 16)
  # The shortcut of a ResNet stage. Kernels treat a window of one pixel as a matrix product.
  strided_pointwise:
    layer: >-
      {'kernel': [1, 1], 'strides': [2, 2], 'pads': [0, 0, 0, 0], 'dilations': [1, 1], 'groups': 1,
      'batch': 2, 'image': [8, 7], 'inputs': 64, 'outputs': 128}
examples:
  - given: {x: [[[[1, 2, 3], [4, 5, 6]]]], w: [[[[1, 0], [0, 2]]]], dy: [[[[1, 10]]]]}
    expect: {y: [[[[11, 14]]]]}
    gradient: {x: [[[[1, 10, 0], [0, 2, 20]]]], w: [[[[21, 32], [54, 65]]]]}
  - given: {x: [[[[1, 2, 3, 4]]]], w: [[[[1, 10]]]], strides: [1, 2], pads: [0, 1, 0, 0], dilations: [1, 2]}
    expect: {y: [[[[20, 42]]]]}
  - given: {x: [[[[1]], [[2]]]], w: [[[[3]]], [[[4]]]], groups: 2}
    expect: {y: [[[[3]], [[8]]]]}
  - given: {x: [[[[1, 2]]]], w: [[[[3]]], [[[4]]]], bias: [10, 20], dy: [[[[1, 2]], [[3, 4]]]]}
    expect: {y: [[[[13, 16]], [[24, 28]]]]}
    gradient: {bias: [3, 7]}
  - given: {x: [[[[1]], [[2]]]], w: [[[[3]]]]}
    breaks: channels_match
