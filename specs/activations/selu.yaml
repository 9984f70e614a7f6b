op: selu
doc: gamma times elu(x, alpha). At 0, the gradient may be anything between its two sides.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  alpha: {type: float, default: 1.6732632423543772}
  gamma: {type: float, default: 1.0507009873554805}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  y: gamma * elu(x, alpha)
gradient:
  left: dy * either(gamma * alpha * exp(x), y + gamma * alpha)
  x: where(x > 0, dy * gamma, where(x < 0, left, between(left, dy * gamma)))
draw:
  # Most libraries have only the standard constants.
  standard: one_of(true, true, true, false)
  alpha: 1.6732632423543772 if standard else any_float(0.5, 3)
  gamma: 1.0507009873554805 if standard else any_float(0.5, 3)
examples:
  - given: {x: [-1, 1], dy: [2, 2]}
    expect: {y: [-1.11133, 1.05070]}
    gradient: {x: [1.29354, 2.10140]}
  - given: {x: [-inf, 1], alpha: 2, gamma: 3}
    expect: {y: [-6, 3]}
