op: atan
doc: The inverse tangent, from -pi/2 to pi/2.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: dy / (1 + square(x))
examples:
  - given: {x: [0, 1], dy: [2, 2]}
    expect: {y: [0, 0.785398]}
    gradient: {x: [2, 1]}
  - given: {x: [-inf]}
    expect: {y: [-1.57080]}
