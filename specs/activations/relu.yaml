op: relu
doc: The larger of x and 0; NaN for NaN. At 0, the gradient may be anything between its two sides.
types:
  T: [floating, signed]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  y: maximum(x, 0)
gradient:
  x: where(x > 0, dy, where(x < 0, 0, between(0, dy)))
examples:
  - given: {x: [-1, 3], dy: [2, 2]}
    expect: {y: [0, 3]}
    gradient: {x: [0, 2]}
  - given: {x: [nan, -inf]}
    expect: {y: [nan, 0]}
