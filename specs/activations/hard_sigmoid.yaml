op: hard_sigmoid
doc: >-
  alpha * x + beta, limited to the range from 0 to 1; NaN for NaN. At either end, the gradient may be
  anything between its two sides.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  alpha: {type: float, default: 0.2}
  beta: {type: float, default: 0.5}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  line: alpha * x + beta
  y: clip(line, 0, 1)
gradient:
  x: where((line > 0) & (line < 1), dy * alpha, 0)
draw:
  # Most libraries fix the line at one of the first two.
  slope_and_offset: one_of([0.2, 0.5], [1 / 6, 0.5], [1 / 6, 0.5], [any_float(0.1, 1), any_float(0, 1)])
  alpha: slope_and_offset[0]
  beta: slope_and_offset[1]
  x: tensor_with(any_shape(), [-beta / alpha, (1 - beta) / alpha])
examples:
  - given: {x: [-3, 1, 3], dy: [2, 2, 2]}
    expect: {y: [0, 0.7, 1]}
    gradient: {x: [0, 0.4, 0]}
  - given: {x: [1, nan], alpha: 0.5, beta: 0.25}
    expect: {y: [0.75, nan]}
