op: conv1d
doc: >-
  Cross-correlation of signals of shape (batch, channels, length) with weights of shape (outputs, inputs /
  groups, length), plus a bias for each output channel. The pads are zeros, at the start and the end. All else
  is as in conv2d.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  w: {dtype: T}
  bias: {dtype: T, optional: true}
attrs:
  strides: {type: ints, default: [1]}
  pads: {type: ints, default: [0, 0]}
  dilations: {type: ints, default: [1]}
  groups: {type: int, default: 1}
requires:
  three_dims: rank(x) == 3 and rank(w) == 3
  strides_positive: all(stride > 0 for stride in strides)
  dilations_positive: all(dilation > 0 for dilation in dilations)
  groups_positive: groups > 0
  channels_match: shape(x)[1] / groups == shape(w)[1]
  groups_divide_outputs: shape(w)[0] % groups == 0
  bias_matches: not given(bias) or shape(bias) == shape(w)[:1]
assumes:
  one_spatial_axis: len(strides) == 1 and len(dilations) == 1 and len(pads) == 2
  pads_not_negative: min(pads) >= 0
  only_batch_empty: min(*shape(x)[1:], *shape(w)) > 0
  kernel_fits: >-
    all((shape(w)[2 + i] - 1) * dilations[i] < shape(x)[2 + i] + pads[i] + pads[1 + i] for i in range(1))
outputs:
  y:
    dtype: T
    shape: "[shape(x)[0], shape(w)[0], *window_counts(shape(x)[2:], shape(w)[2:], strides, pads, dilations)]"
gradient:
  unread: >-
    [(size - span) % stride for size, span, stride
    in zip(padded_sizes(shape(x)[2:], pads), window_spans(shape(w)[2:], dilations), strides)]
  x: conv1d_transpose(dy, w, strides, pads, dilations, groups, output_padding=unread)
  w: conv1d_weight_gradient(x, dy, shape(w), strides, pads, dilations)
  bias: reduce_sum(dy, [0, 2])
draw:
  layer: any_convolution(1)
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
  - given: {x: [[[1, 2, 3]]], w: [[[1, 10]]], dy: [[[1, 2]]]}
    expect: {y: [[[21, 32]]]}
    gradient: {x: [[[1, 12, 20]]], w: [[[5, 8]]]}
  - given: {x: [[[1, 2, 3, 4]]], w: [[[1, 10]]], strides: [2], pads: [1, 0], dilations: [2]}
    expect: {y: [[[20, 42]]]}
  - given: {x: [[[1], [2]]], w: [[[3]], [[4]]], groups: 2}
    expect: {y: [[[3], [8]]]}
  - given: {x: [[[1, 2]]], w: [[[3]], [[4]]], bias: [10, 20], dy: [[[1, 2], [3, 4]]]}
    expect: {y: [[[13, 16], [24, 28]]]}
    gradient: {bias: [3, 7]}
  - given: {x: [[[1], [2]]], w: [[[3]]]}
    breaks: channels_match
