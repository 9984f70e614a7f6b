op: qlinear_conv
doc: >-
  `conv_integer` plus a bias, requantised to y_scale and y_zero_point. The scale and the zero point of w are
  scalars, or have one element for each output channel. The bias has the scale x_scale * w_scale.
types:
  X: [uint8, int8]
  W: [int8, uint8]
inputs:
  x: {dtype: X}
  x_scale: {dtype: float32}
  x_zero_point: {dtype: X}
  w: {dtype: W}
  w_scale: {dtype: float32}
  w_zero_point: {dtype: W}
  y_scale: {dtype: float32}
  y_zero_point: {dtype: X}
  bias: {dtype: int32, optional: true}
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
  one_scale_per_image: >-
    all(shape(each) in [[], [1]] for each in [x_scale, x_zero_point, y_scale, y_zero_point])
  one_scale_per_filter: all(shape(each) in [[], [1], shape(w)[:1]] for each in [w_scale, w_zero_point])
  one_bias_per_filter: not given(bias) or shape(bias) == shape(w)[:1]
assumes:
  two_spatial_axes: len(strides) == 2 and len(dilations) == 2 and len(pads) == 4
  pads_not_negative: min(pads) >= 0
  only_batch_empty: min(*shape(x)[1:], *shape(w)) > 0
  kernel_fits: >-
    all((shape(w)[2 + i] - 1) * dilations[i] < shape(x)[2 + i] + pads[i] + pads[2 + i] for i in [0, 1])
  scales_positive: all(0 < scale < inf for scale in [*values(x_scale), *values(w_scale), *values(y_scale)])
outputs:
  y:
    dtype: X
    shape: "[shape(x)[0], shape(w)[0], *window_counts(shape(x)[2:], shape(w)[2:], strides, pads, dilations)]"
define:
  products: >-
    conv_integer(x, w, strides=strides, pads=pads, dilations=dilations, groups=groups,
    x_zero_point=x_zero_point, w_zero_point=w_zero_point)
  sums: products + per_element(bias, shape(products), 1) if given(bias) else products
  real: cast(sums, 'float32') * x_scale * per_element(w_scale, shape(sums), 1)
  y: quantize_linear(real, y_scale, y_zero_point)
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
  x_scale: any_level_scales([], x)
  # Most models have a scale for each filter, and one zero point for all.
  w_scale: any_level_scales(one_of(shape(w_zero_point), shape(w)[:1]), w)
  y_zero_point: any_zero_points([])
  reach: reach_of_products(x, x_zero_point, w, w_zero_point, prod(shape(w)[1:]))
  y_scale: output_scale([], y_zero_point, reach, x_scale, w_scale)
  bias: integers(shape(w)[:1], -int(reach / 4) - 2, int(reach / 4) + 2)
corners:
  # Most models have these, and some kernels take no others.
  symmetric_weights:
    w_zero_point: integers([], *([0, 0] if dtype(w) == 'int8' else [128, 128]))
examples:
  - given:
      {x: [[[[11, 7, 250], [14, 5, 6]]]], x_scale: 0.5, x_zero_point: 10, w: [[[[3, 9], [1, -1]]]],
       w_scale: 0.25,
       w_zero_point: 1, y_scale: 0.375, y_zero_point: 100}
    expect: {y: [[[[96, 255]]]]}
  - given:
      {x: [[[[11, 7]]]], x_scale: 0.5, x_zero_point: 10, w: [[[[1, 10]]], [[[2, 5]]]], w_scale: [0.5, 1],
       w_zero_point: [0, 3], y_scale: 0.25, y_zero_point: 100, bias: [5, -1], pads: [0, 1, 0, 0]}
    expect: {y: [[[[115, 76]], [[102, 84]]]]}
