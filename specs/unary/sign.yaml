op: sign
doc: >-
  -1, 0 or 1 by the sign of x; NaN for NaN.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: 0
examples:
  - given: {x: [-3, 0.5], dy: [2, 2]}
    expect: {y: [-1, 1]}
    gradient: {x: [0, 0]}
  - given: {x: [0, nan, -inf]}
    expect: {y: [0, nan, -1]}
  - dtype: int32
    given: {x: [-7, 0, 7]}
    expect: {y: [-1, 0, 1]}
