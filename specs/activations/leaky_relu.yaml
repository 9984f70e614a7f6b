op: leaky_relu
doc: >-
  x, times alpha where it is negative. alpha may be negative or above 1. At 0, the gradient may be anything
  between its two sides.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  alpha: {type: float, default: 0.01}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  y: where(x < 0, x * alpha, x)
gradient:
  x: where(x > 0, dy, where(x < 0, dy * alpha, between(dy * alpha, dy)))
draw:
  alpha: one_of(any_float(0.01, 0.5), any_float(0.01, 1), any_float(1, 3), any_float(-1, 0), 0.0)
examples:
  - given: {x: [-100, 3], dy: [2, 2]}
    expect: {y: [-1, 3]}
    gradient: {x: [0.02, 2]}
  - given: {x: [-1, 1, nan], alpha: 2}
    expect: {y: [-2, 1, nan]}
