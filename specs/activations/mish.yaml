op: mish
doc: x * tanh(softplus(x)).
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  # Where exp(x) is 0 in every dtype, x would scale up the absolute error allowed to approximations.
  share: where(x < -800, exp(x), tanh(softplus(x)))
  y: x * share
gradient:
  # Beyond 20, share rounds to 1 in every dtype, and x would scale up the allowance for cancelling.
  flatness: where(x > 20, 4 * square(exp(-x)), 1 - square(share))
  x: dy * (share + x * sigmoid(x) * flatness)
examples:
  - given: {x: [0, 1], dy: [2, 2]}
    expect: {y: [0, 0.865098]}
    gradient: {x: [1.2, 2.09807]}
  - given: {x: [-1e18, 1e18], dy: [2, 2]}
    expect: {y: [0, 1e18]}
    gradient: {x: [0, 2]}
