op: qlinear_avg_pool2d
doc: >-
  The `avg_pool2d` of a dequantised tensor, quantised to y_scale and y_zero_point. So pads that count hold the
  zero point of x.
types:
  Q: [uint8, int8]
inputs:
  x: {dtype: Q}
  x_scale: {dtype: float32}
  x_zero_point: {dtype: Q}
  y_scale: {dtype: float32}
  y_zero_point: {dtype: Q}
attrs:
  kernel_shape: {type: ints}
  strides: {type: ints, default: [1, 1]}
  pads: {type: ints, default: [0, 0, 0, 0]}
  count_include_pad: {type: bool, default: false}
requires:
  four_dims: rank(x) == 4
  kernel_positive: all(length > 0 for length in kernel_shape)
  strides_positive: all(stride > 0 for stride in strides)
  one_scale_per_tensor: >-
    all(shape(each) in [[], [1]] for each in [x_scale, x_zero_point, y_scale, y_zero_point])
assumes:
  two_spatial_axes: len(kernel_shape) == 2 and len(strides) == 2 and len(pads) == 4
  pads_below_kernel: all(0 <= pad < length for pad, length in zip(pads, kernel_shape * 2))
  only_batch_empty: min(shape(x)[1:]) > 0
  kernel_fits: all(kernel_shape[i] <= shape(x)[2 + i] + pads[i] + pads[2 + i] for i in [0, 1])
  scales_positive: all(0 < values(scale)[0] < inf for scale in [x_scale, y_scale])
outputs:
  y:
    dtype: Q
    shape: "[*shape(x)[:2], *window_counts(shape(x)[2:], kernel_shape, strides, pads, [1, 1])]"
define:
  # The levels are summed as integers, so that a tie is exact.
  steps: cast(x, 'int32') - cast(x_zero_point, 'int32')
  sums: cast(reduce_sum(pool_windows(steps, kernel_shape, strides, pads), [4, 5]), 'float32')
  count: >-
    prod(kernel_shape) if count_include_pad
    else pixels_per_window(cast(x, 'float32'), kernel_shape, strides, pads)
  y: quantize_linear(sums * x_scale / count, y_scale, y_zero_point)
draw:
  pool: any_pooling()
  x: any_levels(pool["shape"])
  kernel_shape: pool["kernel"]
  strides: pool["strides"]
  pads: pool["pads"]
  x_scale: any_level_scales([], x)
  x_zero_point: any_zero_points([], x)
  # Many converters give a pool's output the scale and the zero point of its input.
  shared: one_of(false, true)
  y_zero_point: x_zero_point if shared else any_zero_points([])
  y_scale: >-
    x_scale if shared
    else output_scale([], y_zero_point, reach_of_levels(x, x_zero_point, prod(kernel_shape)), x_scale)
examples:
  - given:
      {x: [[[[11, 12, 250], [14, 15, 255]]]], x_scale: 0.5, x_zero_point: 10, y_scale: 0.25,
       y_zero_point: 100,
       kernel_shape: [2, 2]}
    expect: {y: [[[[106, 255]]]]}
  - given:
      {x: [[[[12, 16]]]], x_scale: 1, x_zero_point: 10, y_scale: 1, y_zero_point: 100, kernel_shape: [1, 2],
       pads: [0, 1, 0, 0], count_include_pad: true}
    expect: {y: [[[[101, 104]]]]}
