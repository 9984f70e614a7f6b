op: where
doc: The element of a where the condition holds, and of b elsewhere. All three inputs broadcast.
types:
  T: [floating, integer, bool]
inputs:
  condition: {dtype: bool}
  a: {dtype: T}
  b: {dtype: T}
requires:
  shapes_broadcast: broadcastable(shape(condition), shape(a), shape(b))
outputs:
  y:
    dtype: T
    shape: broadcast_shapes(shape(condition), shape(a), shape(b))
gradient:
  a: where(condition, dy, 0)
  b: where(condition, 0, dy)
examples:
  - given: {condition: [true, false], a: [[1, nan], [3, 4]], b: 9, dy: [[1, 2], [3, 4]]}
    expect: {y: [[1, 9], [3, 9]]}
    gradient: {a: [[1, 0], [3, 0]], b: 6}
