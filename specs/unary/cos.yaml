op: cos
doc: The cosine of an angle in radians, however large; NaN for an infinite one.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: -dy * sin(x)
examples:
  - given: {x: [0, 1], dy: [2, 2]}
    expect: {y: [1, 0.540302]}
    gradient: {x: [0, -1.68294]}
  - given: {x: [inf]}
    expect: {y: [nan]}
