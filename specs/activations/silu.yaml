op: silu
doc: x * sigmoid(x), also called swish.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  share: sigmoid(x)
  y: x * share
gradient:
  # Beyond 40, share rounds to 1 in every dtype, and x would scale up the allowance for cancelling.
  rest: where(x > 40, exp(-x), 1 - share)
  x: dy * share * (1 + x * rest)
examples:
  - given: {x: [0, 1], dy: [2, 2]}
    expect: {y: [0, 0.731059]}
    gradient: {x: [1, 1.85534]}
  - given: {x: [-1e18, 1e18], dy: [2, 2]}
    expect: {y: [0, 1e18]}
    gradient: {x: [0, 2]}
