op: conv_integer
doc: >-
  The exact `conv2d` of x - x_zero_point and w - w_zero_point, in int32. So the pads hold the zero point of x.
  That of w is a scalar, or has one element for each output channel.
types:
  X: [uint8, int8]
  W: [int8, uint8]
inputs:
  x: {dtype: X}
  w: {dtype: W}
  x_zero_point: {dtype: X, optional: true}
  w_zero_point: {dtype: W, optional: true}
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
  one_input_zero_point: not given(x_zero_point) or shape(x_zero_point) in [[], [1]]
  one_zero_point_per_filter: not given(w_zero_point) or shape(w_zero_point) in [[], [1], shape(w)[:1]]
assumes:
  two_spatial_axes: len(strides) == 2 and len(dilations) == 2 and len(pads) == 4
  pads_not_negative: min(pads) >= 0
  only_batch_empty: min(*shape(x)[1:], *shape(w)) > 0
  kernel_fits: >-
    all((shape(w)[2 + i] - 1) * dilations[i] < shape(x)[2 + i] + pads[i] + pads[2 + i] for i in [0, 1])
outputs:
  y:
    dtype: int32
    shape: "[shape(x)[0], shape(w)[0], *window_counts(shape(x)[2:], shape(w)[2:], strides, pads, dilations)]"
define:
  pixel_zero: cast(x_zero_point, 'int32') if given(x_zero_point) else 0
  filter_zero: per_element(cast(w_zero_point, 'int32'), shape(w), 0) if given(w_zero_point) else 0
  y: >-
    integer_conv2d(cast(x, 'int32') - pixel_zero, cast(w, 'int32') - filter_zero,
    strides, pads, dilations, groups)
draw:
  layer: any_convolution()
  strides: layer["strides"]
  pads: layer["pads"]
  dilations: layer["dilations"]
  groups: layer["groups"]
  x: any_levels([layer["batch"], groups * layer["inputs"], *layer["image"]])
  w: any_levels([groups * layer["outputs"], layer["inputs"], *layer["kernel"]])
  x_zero_point: any_zero_points([], x)
  w_zero_point: any_zero_points(shape(w)[:1] if shape(w)[0] > 100 else one_of([], shape(w)[:1]), w)
examples:
  - given: {x: [[[[255, 255, 3], [4, 5, 6]]]], w: [[[[127, 127], [0, -2]]]]}
    expect: {y: [[[[64760, 32754]]]]}
  - given:
      {x: [[[[11, 7]]]], w: [[[[1, 10]]], [[[2, 5]]]], x_zero_point: 10, w_zero_point: [0, 3],
       pads: [0, 1, 0, 0]}
    expect: {y: [[[[10, -29]], [[2, -7]]]]}
  - given: {x: [[[[1]], [[2]]]], w: [[[[3]]], [[[4]]]], groups: 2}
    expect: {y: [[[[3]], [[8]]]]}
  - given: {x: [[[[1]]]], w: [[[[3]]], [[[4]]]], w_zero_point: [1, 2, 3]}
    breaks: one_zero_point_per_filter
