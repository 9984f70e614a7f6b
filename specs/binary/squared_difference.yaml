op: squared_difference
doc: The square of a - b.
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
define:
  y: square(a - b)
gradient:
  a: 2 * (a - b) * dy
  b: 2 * (b - a) * dy
examples:
  - given: {a: [1, 5], b: 2, dy: [1, 1]}
    expect: {y: [1, 9]}
    gradient: {a: [-2, 6], b: -4}
  - given: {a: [1, 2], b: [1, 2, 3]}
    breaks: shapes_broadcast
