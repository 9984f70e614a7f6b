op: divide
doc: The quotient a / b. Integer division by zero has no right answer.
types:
  T: [floating, integer]
inputs:
  a: {dtype: T}
  b: {dtype: T}
requires:
  shapes_broadcast: broadcastable(shape(a), shape(b))
outputs:
  y:
    dtype: T
    shape: broadcast_shapes(shape(a), shape(b))
conventions:
  integer_division:
    truncate: An integer quotient is rounded toward zero, as in C and ONNX.
    floor: An integer quotient is rounded down, as in Python.
gradient:
  a: dy / b
  b: mul_div_neg_square(dy, broadcast_to(a, shape(dy)), broadcast_to(b, shape(dy)))
examples:
  - given: {a: [1, 2, 3], b: 2, dy: [1, 1, 1]}
    expect: {y: [0.5, 1, 1.5]}
    gradient: {a: [0.5, 0.5, 0.5], b: -1.5}
  - given: {a: [1, -1, 0], b: 0}
    expect: {y: [inf, -inf, nan]}
  - dtype: int32
    conventions: {integer_division: truncate}
    given: {a: [7, -7], b: 2}
    expect: {y: [3, -3]}
  - dtype: int32
    conventions: {integer_division: floor}
    given: {a: [7, -7], b: 2}
    expect: {y: [3, -4]}
