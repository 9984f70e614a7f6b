op: conv2d_transpose
doc: >-
  The transpose of conv2d: each pixel adds a scaled copy of the kernel to the output, which starts from a bias
  for each channel. The weights have shape (inputs, outputs / groups, height, width). The pads crop the top,
  left, bottom and right, and output_padding extends the bottom and right. An infinite or NaN weight leaves no
  right answer in the outputs of its channel that it does not reach, since a kernel may multiply it by
  inserted zeros. Winograd's method passes as approximate, as for conv2d.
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
  output_padding: {type: ints, default: [0, 0]}
requires:
  four_dims: rank(x) == 4 and rank(w) == 4
  strides_positive: all(stride > 0 for stride in strides)
  dilations_positive: all(dilation > 0 for dilation in dilations)
  groups_positive: groups > 0
  channels_match: shape(x)[1] == shape(w)[0]
  groups_divide_inputs: shape(w)[0] % groups == 0
  bias_matches: not given(bias) or shape(bias) == [shape(w)[1] * groups]
assumes:
  two_spatial_axes: len(strides) == 2 and len(dilations) == 2 and len(output_padding) == 2 and len(pads) == 4
  pads_not_negative: min(pads) >= 0
  output_padding_below_stride: all(0 <= extra < stride for extra, stride in zip(output_padding, strides))
  only_batch_empty: min(*shape(x)[1:], *shape(w)) > 0
  pads_leave_an_output: >-
    all((shape(x)[2 + i] - 1) * strides[i] + (shape(w)[2 + i] - 1) * dilations[i] + output_padding[i]
    >= pads[i] + pads[2 + i] for i in range(2))
outputs:
  y:
    dtype: T
    shape: >-
      [shape(x)[0], shape(w)[1] * groups,
      *[size + extra for size, extra in zip(
      covered_sizes(shape(x)[2:], window_spans(shape(w)[2:], dilations), strides, pads), output_padding)]]
gradient:
  x: conv2d(dy, w, strides, pads, dilations, groups)
  w: conv2d_weight_gradient(dy, x, shape(w), strides, pads, dilations)
  bias: reduce_sum(dy, [0, 2, 3])
draw:
  layer: any_convolution()
  strides: layer["strides"]
  pads: layer["pads"]
  dilations: layer["dilations"]
  groups: layer["groups"]
  output_padding: "[any_int(0, stride - 1) for stride in strides]"
  image: "[(length - 1) // stride + 1 for length, stride in zip(layer['image'], strides)]"
  x: tensor([layer["batch"], groups * layer["inputs"], *image])
  w: tensor([groups * layer["inputs"], layer["outputs"], *layer["kernel"]])
  bias: tensor([groups * layer["outputs"]])
corners:
  # Over hundreds of channels, a bias as small as the weights is within the error of Winograd's method.
  bias_dominates:
    w: uniform([groups * layer["inputs"], layer["outputs"], *layer["kernel"]], -0.0625, 0.0625)
    bias: uniform([groups * layer["outputs"]], -16, 16)
examples:
  - given: {x: [[[[1, 2]]]], w: [[[[1, 10, 100]]]], strides: [1, 2], dy: [[[[1, 2, 3, 4, 5]]]]}
    expect: {y: [[[[1, 10, 102, 20, 200]]]]}
    gradient: {x: [[[[321, 543]]]], w: [[[[7, 10, 13]]]]}
  - given:
      {x: [[[[1, 2]]]], w: [[[[1, 10, 100]]]], strides: [1, 2], pads: [0, 1, 0, 0], output_padding: [0, 1]}
    expect: {y: [[[[10, 102, 20, 200, 0]]]]}
  - given: {x: [[[[1]], [[2]]]], w: [[[[3]], [[4]]], [[[5]], [[6]]]], groups: 2}
    expect: {y: [[[[3]], [[4]], [[10]], [[12]]]]}
  - given: {x: [[[[1, 2]]]], w: [[[[3]]]], bias: [10], strides: [1, 2], dy: [[[[1, 2, 4]]]]}
    expect: {y: [[[[13, 10, 16]]]]}
    gradient: {bias: [7]}
  - given: {x: [[[[1]], [[2]]]], w: [[[[3]]]]}
    breaks: channels_match
