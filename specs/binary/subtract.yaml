op: subtract
doc: The difference a - b.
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
  a: dy
  b: -dy
examples:
  - given: {a: [5, 7], b: 2, dy: [1, 2]}
    expect: {y: [3, 5]}
    gradient: {a: [1, 2], b: -3}
