op: tan
doc: The tangent of an angle in radians, however large; NaN for an infinite one.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: dy * either(1 + square(y), 1 / square(cos(x)))
examples:
  - given: {x: [0, 1], dy: [2, 2]}
    expect: {y: [0, 1.55741]}
    gradient: {x: [2, 6.85104]}
  - given: {x: [inf]}
    expect: {y: [nan]}
