op: identity
doc: A copy of x. Dropout is this in inference.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  y: reshape(x, shape(x))
gradient:
  x: dy
examples:
  - given: {x: [[1, -2], [3, 4]], dy: [[5, 6], [7, 8]]}
    expect: {y: [[1, -2], [3, 4]]}
    gradient: {x: [[5, 6], [7, 8]]}
