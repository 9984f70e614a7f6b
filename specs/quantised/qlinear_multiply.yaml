op: qlinear_multiply
doc: The product of two dequantised tensors, quantised to y_scale and y_zero_point.
types:
  Q: [uint8, int8]
inputs:
  a: {dtype: Q}
  a_scale: {dtype: float32}
  a_zero_point: {dtype: Q}
  b: {dtype: Q}
  b_scale: {dtype: float32}
  b_zero_point: {dtype: Q}
  y_scale: {dtype: float32}
  y_zero_point: {dtype: Q}
requires:
  shapes_broadcast: broadcastable(shape(a), shape(b))
  one_scale_per_tensor: >-
    all(shape(each) in [[], [1]]
    for each in [a_scale, a_zero_point, b_scale, b_zero_point, y_scale, y_zero_point])
assumes:
  scales_positive: all(0 < values(scale)[0] < inf for scale in [a_scale, b_scale, y_scale])
outputs:
  y:
    dtype: Q
    shape: broadcast_shapes(shape(a), shape(b))
define:
  real: dequantize_linear(a, a_scale, a_zero_point) * dequantize_linear(b, b_scale, b_zero_point)
  y: quantize_linear(real, y_scale, y_zero_point)
draw:
  shapes: any_broadcast()
  a: any_levels(shapes[0])
  b: any_levels(shapes[1])
  a_scale: any_level_scales([], a)
  b_scale: any_level_scales([], one_of(64, 256, 512))
  a_zero_point: any_zero_points([], a)
  b_zero_point: any_zero_points([], b)
  y_zero_point: any_zero_points([])
  y_scale: >-
    output_scale([], y_zero_point, reach_of_products(a, a_zero_point, b, b_zero_point), a_scale, b_scale)
examples:
  - given:
      {a: [[10, 14], [0, 250]], a_scale: 0.5, a_zero_point: 10, b: [3, 9], b_scale: 0.25, b_zero_point: 4,
       y_scale: 0.75, y_zero_point: 100}
    expect: {y: [[100, 103], [102, 255]]}
  - given:
      {a: [1, 2], a_scale: 1, a_zero_point: 0, b: [1, 2, 3], b_scale: 1, b_zero_point: 0, y_scale: 1,
       y_zero_point: 0}
    breaks: shapes_broadcast
