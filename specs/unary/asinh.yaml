op: asinh
doc: The inverse hyperbolic sine.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: dy / sqrt(square(x) + 1)
examples:
  - given: {x: [0, -0.75], dy: [2, 2]}
    expect: {y: [0, -0.693147]}
    gradient: {x: [2, 1.6]}
  - given: {x: [-inf]}
    expect: {y: [-inf]}
