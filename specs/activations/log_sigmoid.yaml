op: log_sigmoid
doc: log(sigmoid(x)), which must stay accurate for large x of either sign.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  y: -softplus(-x)
gradient:
  # Kernels take 1 - sigmoid(x), which is accurate only against 1.
  x: dy * either(sigmoid(-x), 1 - sigmoid(x))
examples:
  - given: {x: [0, -1000, 1000], dy: [2, 2, 2]}
    expect: {y: [-0.693147, -1000, 0]}
    gradient: {x: [1, 2, 0]}
  - given: {x: [20, -inf, inf]}
    expect: {y: [-2.06115e-9, -inf, 0]}
