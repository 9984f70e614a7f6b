op: sinh
doc: The hyperbolic sine.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: dy * cosh(x)
examples:
  - given: {x: [0, -1], dy: [2, 2]}
    expect: {y: [0, -1.17520]}
    gradient: {x: [2, 3.08616]}
  - given: {x: [-inf]}
    expect: {y: [-inf]}
