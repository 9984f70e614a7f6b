op: cosh
doc: The hyperbolic cosine.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: dy * sinh(x)
examples:
  - given: {x: [0, -1], dy: [2, 2]}
    expect: {y: [1, 1.54308]}
    gradient: {x: [0, -2.35040]}
  - given: {x: [-inf]}
    expect: {y: [inf]}
