op: softsign
doc: x / (1 + abs(x)).
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  scale: 1 + abs(x)
  y: x / scale
gradient:
  # The second is the quotient rule, which autodiff applies.
  x: dy * either(1 / scale, 1 - abs(y)) / scale
examples:
  - given: {x: [-3, 0, 1], dy: [2, 2, 2]}
    expect: {y: [-0.75, 0, 0.5]}
    gradient: {x: [0.125, 2, 0.5]}
