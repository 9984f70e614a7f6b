op: sqrt
doc: The square root; NaN below 0.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: dy / (2 * y)
draw:
  x: tensor(any_shape(), low=0)
examples:
  - given: {x: [4, 0.25], dy: [2, 2]}
    expect: {y: [2, 0.5]}
    gradient: {x: [0.5, 2]}
  - given: {x: [0, -1, inf]}
    expect: {y: [0, nan, inf]}
