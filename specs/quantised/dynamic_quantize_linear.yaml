op: dynamic_quantize_linear
doc: >-
  x quantised to uint8, with the scale and the zero point that spread its range over the 256 levels. The range
  is widened to hold 0. If every element is 0, the scale is 1.
types:
  T: [float32]
inputs:
  x: {dtype: T}
assumes:
  not_empty: size(x) > 0
  range_is_finite: all_within(x, -1e38, 1e38)
outputs:
  y:
    dtype: uint8
    shape: shape(x)
  y_scale:
    dtype: T
    shape: "[]"
  y_zero_point:
    dtype: uint8
    shape: "[]"
define:
  low: minimum(reduce_min(x, range(rank(x))), 0)
  high: maximum(reduce_max(x, range(rank(x))), 0)
  y_scale: where(high == low, 1, (high - low) / 255)
  y_zero_point: quantize_linear(-low, y_scale, constant(0, dtype='uint8'))
  y: quantize_linear(x, y_scale, y_zero_point)
draw:
  x: tensor(any_shape(min_size=1))
examples:
  - given: {x: [-10, 0, 3, 41]}
    expect: {y: [0, 50, 65, 255], y_scale: 0.2, y_zero_point: 50}
  - given: {x: [102, 510]}
    expect: {y: [51, 255], y_scale: 2, y_zero_point: 0}
  - given: {x: [0, 0]}
    expect: {y: [0, 0], y_scale: 1, y_zero_point: 0}
