op: floor_divide
doc: >-
  a / b rounded down, for integers too. Integer division by zero has no right answer, and nor has an
  infinite operand.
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
gradient:
  a: 0
  b: 0
corners:
  # A kernel may multiply by the reciprocal of a single divisor. In float32, 41 * (1 / 41) is below 1.
  multiples_of_a_scalar:
    a: integers([128], 0, 127, true)
    b: integers([], 41, 41)
examples:
  - given: {a: [7, -7, 6], b: [2, 2, 3], dy: [1, 1, 1]}
    expect: {y: [3, -4, 2]}
    gradient: {a: [0, 0, 0], b: [0, 0, 0]}
  - given: {a: [1, 0], b: 0}
    expect: {y: [inf, nan]}
  - dtype: int32
    given: {a: [7, -7, 7], b: [2, 2, -2]}
    expect: {y: [3, -4, -4]}
  - given: {a: [1, 2], b: [1, 2, 3]}
    breaks: shapes_broadcast
