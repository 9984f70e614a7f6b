op: square
doc: x times itself.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: 2 * x * dy
examples:
  - given: {x: [-3, 0, 0.5], dy: [2, 2, 2]}
    expect: {y: [9, 0, 0.25]}
    gradient: {x: [-12, 0, 2]}
  - dtype: int32
    given: {x: [-4, 4097]}
    expect: {y: [16, 16785409]}
