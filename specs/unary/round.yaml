op: round
doc: The nearest whole number. NaN and infinity are unchanged.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
conventions:
  rounding:
    half_even: A half goes to the even neighbour, as in the array API and ONNX.
    half_away: A half goes away from zero, as in C's round.
gradient:
  x: 0
draw:
  x: tensor_with(any_shape(), [-2.5, -0.5, 0.5, 1.5])
examples:
  - given: {x: [-1.75, 0.49999997, 8388609], dy: [2, 2, 2]}
    expect: {y: [-2, 0, 8388609]}
    gradient: {x: [0, 0, 0]}
  - conventions: {rounding: half_even}
    given: {x: [-2.5, 0.5, 1.5]}
    expect: {y: [-2, 0, 2]}
  - conventions: {rounding: half_away}
    given: {x: [-2.5, 0.5, 1.5]}
    expect: {y: [-3, 1, 2]}
