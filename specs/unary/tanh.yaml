op: tanh
doc: The hyperbolic tangent.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: dy * (1 - square(y))
examples:
  - given: {x: [0, 1, 1000], dy: [2, 2, 2]}
    expect: {y: [0, 0.761594, 1]}
    gradient: {x: [2, 0.839949, 0]}
  - given: {x: [-inf]}
    expect: {y: [-1]}
