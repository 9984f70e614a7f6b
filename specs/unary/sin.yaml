op: sin
doc: The sine of an angle in radians, however large; NaN for an infinite one.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: dy * cos(x)
examples:
  - given: {x: [0, 1], dy: [2, 2]}
    expect: {y: [0, 0.841471]}
    gradient: {x: [2, 1.08060]}
  - given: {x: [inf]}
    expect: {y: [nan]}
