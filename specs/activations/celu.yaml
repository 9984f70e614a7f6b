op: celu
doc: x where it is positive, and alpha * (exp(x / alpha) - 1) elsewhere.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  alpha: {type: float, default: 1.0}
assumes:
  alpha_positive: alpha > 0
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  y: where(x > 0, x, alpha * expm1(x / alpha))
gradient:
  x: where(x > 0, dy, dy * either(exp(x / alpha), y / alpha + 1))
draw:
  alpha: one_of(1.0, any_float(0.1, 1), any_float(1, 3))
examples:
  - given: {x: [-2, 0, 3], alpha: 2, dy: [1, 1, 1]}
    expect: {y: [-1.26424, 0, 3]}
    gradient: {x: [0.367879, 1, 1]}
  - given: {x: [-inf, nan]}
    expect: {y: [-1, nan]}
