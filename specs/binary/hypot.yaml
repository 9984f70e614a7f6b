op: hypot
doc: >-
  sqrt(a² + b²), which must not overflow or underflow on the way. It is infinite if either is, even beside a
  NaN. There is no gradient at the origin.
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
  a: dy * a / y
  b: dy * b / y
examples:
  - given: {a: [3, -5], b: [4, 12], dy: [10, 13]}
    expect: {y: [5, 13]}
    gradient: {a: [6, -5], b: [8, 12]}
  - given: {a: [3.00e30, inf], b: [4.00e30, nan]}
    expect: {y: [5.00e30, inf]}
  - given: {a: [1, 2], b: [1, 2, 3]}
    breaks: shapes_broadcast
