op: relu6
doc: >-
  x limited to the range from 0 to 6; NaN for NaN. At either end, the gradient may be anything from 0 to dy.
types:
  T: [floating, signed]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  y: minimum(maximum(x, 0), 6)
gradient:
  x: where((x < 0) | (x > 6), 0, where((x > 0) & (x < 6), dy, between(0, dy)))
draw:
  x: tensor_with(any_shape(), [0, 6])
examples:
  - given: {x: [-1, 3, 7], dy: [2, 2, 2]}
    expect: {y: [0, 3, 6]}
    gradient: {x: [0, 2, 0]}
  - given: {x: [nan, inf]}
    expect: {y: [nan, 6]}
