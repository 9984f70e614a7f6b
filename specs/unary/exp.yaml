op: exp
doc: e to the power x.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: dy * y
examples:
  - given: {x: [0, 1, -inf], dy: [2, 2, 2]}
    expect: {y: [1, 2.71828, 0]}
    gradient: {x: [2, 5.43656, 0]}
