op: reciprocal
doc: 1 / x; infinite at 0.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  y: 1 / x
gradient:
  x: -dy * y * y
examples:
  - given: {x: [-4, 0.5], dy: [2, 2]}
    expect: {y: [-0.25, 2]}
    gradient: {x: [-0.125, -8]}
  - given: {x: [0, inf]}
    expect: {y: [inf, 0]}
