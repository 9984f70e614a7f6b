op: remainder
doc: >-
  What floor_divide leaves over, with the sign of b, as Python's % gives. However large the quotient, the
  result is that of exact division. A divisor of 0 gives NaN, or for integers has no right answer.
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
  a: undefined_where(isnan(y), dy)
  b: -dy * (a // b)
corners:
  # A kernel may multiply by the reciprocal of a single divisor. In float32, 41 * (1 / 41) is below 1.
  multiples_of_a_scalar:
    a: integers([128], 0, 127, true)
    b: integers([], 41, 41)
examples:
  - given: {a: [7, -7, 7], b: [3, 3, -3], dy: [1, 1, 1]}
    expect: {y: [1, 2, -2]}
    gradient: {a: [1, 1, 1], b: [-2, 3, 3]}
  - given: {a: [1e10, 1, inf, 2], b: [3, 0, 2, inf]}
    expect: {y: [1, nan, nan, 2]}
  - dtype: int32
    given: {a: [-7, 7], b: [3, -3]}
    expect: {y: [2, -2]}
  - given: {a: [1, 2], b: [1, 2, 3]}
    breaks: shapes_broadcast
