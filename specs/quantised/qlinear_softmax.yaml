op: qlinear_softmax
doc: The `softmax` of a dequantised tensor, quantised to y_scale and y_zero_point.
types:
  Q: [uint8, int8]
inputs:
  x: {dtype: Q}
  x_scale: {dtype: float32}
  x_zero_point: {dtype: Q}
  y_scale: {dtype: float32}
  y_zero_point: {dtype: Q}
attrs:
  axis: {type: int, default: -1}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
  one_scale_per_tensor: >-
    all(shape(each) in [[], [1]] for each in [x_scale, x_zero_point, y_scale, y_zero_point])
assumes:
  axis_not_empty: shape(x)[axis] > 0
  scales_positive: all(0 < values(scale)[0] < inf for scale in [x_scale, y_scale])
outputs:
  y:
    dtype: Q
    shape: shape(x)
define:
  y: quantize_linear(softmax(dequantize_linear(x, x_scale, x_zero_point), axis), y_scale, y_zero_point)
draw:
  x: any_levels(any_shape(1, 6))
  axis: any_axis(x)
  x_scale: ordinary_tensor([], *one_of([0.005, 0.02], [0.02, 0.1], [0.1, 1]))
  x_zero_point: any_zero_points([], x)
  # Converters fix the output at 1/256 and the lowest level. Otherwise a long row needs a finer scale.
  usual: one_of(true, false) and shape(x)[axis] < 100
  lowest: -128 if dtype(x) == 'int8' else 0
  y_zero_point: integers([], lowest, lowest if usual else lowest + 30)
  finest: min(1, (2 + 256 * values(x_scale)[0]) / max(shape(x)[axis], 1)) / 256
  y_scale: ordinary_tensor([], 1 / 256 if usual else finest, 1 / 256 if usual else 1.5 * finest)
examples:
  - given:
      {x: [[7, 7, 7, 7], [255, 0, 1, 2]], x_scale: 0.5, x_zero_point: 3, y_scale: 0.00390625, y_zero_point: 0}
    expect: {y: [[64, 64, 64, 64], [255, 0, 0, 0]]}
  - given: {x: [[10], [20]], x_scale: 0.1, x_zero_point: 0, y_scale: 0.01, y_zero_point: 5, axis: 0}
    expect: {y: [[32], [78]]}
  - given: {x: [1, 2], x_scale: 1, x_zero_point: 0, y_scale: 1, y_zero_point: 0, axis: 1}
    breaks: axis_in_range
