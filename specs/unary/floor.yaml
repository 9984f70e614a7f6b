op: floor
doc: The nearest whole number that is not above x. NaN and infinity are unchanged.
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
draw:
  x: tensor_with(any_shape(), [-2, -1, 1, 2])
examples:
  - given: {x: [-1.5, 1.5], dy: [2, 2]}
    expect: {y: [-2, 1]}
    gradient: {x: [0, 0]}
  - given: {x: [3, 1e10, -inf, nan]}
    expect: {y: [3, 1e10, -inf, nan]}
