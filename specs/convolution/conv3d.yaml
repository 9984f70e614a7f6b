op: conv3d
doc: >-
  Cross-correlation of NCDHW volumes with weights of shape (outputs, inputs / groups, depth, height, width),
  plus a bias for each output channel. The pads are zeros, at the start of each axis and then at the end of
  each. All else is as in conv2d.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  w: {dtype: T}
  bias: {dtype: T, optional: true}
attrs:
  strides: {type: ints, default: [1, 1, 1]}
  pads: {type: ints, default: [0, 0, 0, 0, 0, 0]}
  dilations: {type: ints, default: [1, 1, 1]}
  groups: {type: int, default: 1}
requires:
  five_dims: rank(x) == 5 and rank(w) == 5
  strides_positive: all(stride > 0 for stride in strides)
  dilations_positive: all(dilation > 0 for dilation in dilations)
  groups_positive: groups > 0
  channels_match: shape(x)[1] / groups == shape(w)[1]
  groups_divide_outputs: shape(w)[0] % groups == 0
  bias_matches: not given(bias) or shape(bias) == shape(w)[:1]
assumes:
  three_spatial_axes: len(strides) == 3 and len(dilations) == 3 and len(pads) == 6
  pads_not_negative: min(pads) >= 0
  only_batch_empty: min(*shape(x)[1:], *shape(w)) > 0
  kernel_fits: >-
    all((shape(w)[2 + i] - 1) * dilations[i] < shape(x)[2 + i] + pads[i] + pads[3 + i] for i in range(3))
outputs:
  y:
    dtype: T
    shape: "[shape(x)[0], shape(w)[0], *window_counts(shape(x)[2:], shape(w)[2:], strides, pads, dilations)]"
gradient:
  unread: >-
    [(size - span) % stride for size, span, stride
    in zip(padded_sizes(shape(x)[2:], pads), window_spans(shape(w)[2:], dilations), strides)]
  x: conv3d_transpose(dy, w, strides, pads, dilations, groups, output_padding=unread)
  w: conv3d_weight_gradient(x, dy, shape(w), strides, pads, dilations)
  bias: reduce_sum(dy, [0, 2, 3, 4])
draw:
  layer: any_convolution(3)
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
examples:
  - given: {x: [[[[[1, 2]], [[3, 4]]]]], w: [[[[[1]], [[10]]]]], dy: [[[[[1, 2]]]]]}
    expect: {y: [[[[[31, 42]]]]]}
    gradient: {x: [[[[[1, 2]], [[10, 20]]]]], w: [[[[[5]], [[11]]]]]}
  - given: {x: [[[[[1], [2]]]]], w: [[[[[1], [10]]]]], pads: [0, 1, 0, 1, 0, 0]}
    expect: {y: [[[[[10], [21]], [[0], [0]]]]]}
  - given: {x: [[[[[1]]], [[[2]]]]], w: [[[[[3]]]], [[[[4]]]]], bias: [10, 20], groups: 2}
    expect: {y: [[[[[13]]], [[[28]]]]]}
  - given: {x: [[[[[1]]], [[[2]]]]], w: [[[[[3]]]]]}
    breaks: channels_match
