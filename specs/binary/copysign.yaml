op: copysign
doc: The magnitude of a with the sign bit of b, so -0 counts as negative.
types:
  T: [floating]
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
  signed: dy * copysign(1, b)
  a: where(a > 0, signed, where(a < 0, -signed, between(-dy, dy)))
  b: 0
examples:
  - given: {a: [2, -3, -4], b: [-1, 5, -inf], dy: [1, 2, 3]}
    expect: {y: [-2, 3, -4]}
    gradient: {a: [-1, -2, 3], b: [0, 0, 0]}
  - given: {a: [1, 2], b: [1, 2, 3]}
    breaks: shapes_broadcast
