op: add
doc: The sum of each pair of elements.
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
  b: dy
examples:
  - given: {a: [[1, 2], [3, 4]], b: [10, 20], dy: [[1, 2], [3, 4]]}
    expect: {y: [[11, 22], [13, 24]]}
    gradient: {a: [[1, 2], [3, 4]], b: [4, 6]}
  - given: {a: [1, 2], b: [1, 2, 3]}
    breaks: shapes_broadcast
