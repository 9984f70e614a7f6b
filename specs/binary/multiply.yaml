op: multiply
doc: The product of each pair of elements.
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
  a: dy * b
  b: dy * a
examples:
  - given: {a: [[1], [2]], b: [3, -4], dy: [[1, 1], [1, 2]]}
    expect: {y: [[3, -4], [6, -8]]}
    gradient: {a: [[-1], [-5]], b: [3, 5]}
