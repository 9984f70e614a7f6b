op: elu
doc: >-
  x where it is positive, and alpha * (exp(x) - 1) elsewhere. At 0, the gradient may be anything between its
  two sides.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  alpha: {type: float, default: 1.0}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  y: where(x > 0, x, alpha * expm1(x))
gradient:
  left: dy * either(alpha * exp(x), y + alpha)
  x: where(x > 0, dy, where(x < 0, left, between(left, dy)))
draw:
  alpha: one_of(1.0, any_float(0.1, 1), any_float(1, 3))
examples:
  - given: {x: [-1, 3], dy: [2, 2]}
    expect: {y: [-0.632121, 3]}
    gradient: {x: [0.735759, 2]}
  - given: {x: [-inf, nan], alpha: 2}
    expect: {y: [-2, nan]}
