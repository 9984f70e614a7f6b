op: softplus
doc: log(1 + exp(x)), which must not overflow for large x.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: dy * sigmoid(x)
examples:
  - given: {x: [0, 1000, -1000], dy: [2, 2, 2]}
    expect: {y: [0.693147, 1000, 0]}
    gradient: {x: [1, 2, 0]}
  - given: {x: [-20, -inf, inf]}
    expect: {y: [2.06115e-9, 0, inf]}
