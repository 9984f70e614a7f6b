op: rsqrt
doc: 1 / sqrt(x); infinite at 0 and NaN below it.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: -0.5 * dy * y / x
draw:
  x: tensor(any_shape(), low=0)
examples:
  - given: {x: [4, 0.25], dy: [2, 2]}
    expect: {y: [0.5, 2]}
    gradient: {x: [-0.125, -8]}
  - given: {x: [0, -1, inf]}
    expect: {y: [inf, nan, 0]}
