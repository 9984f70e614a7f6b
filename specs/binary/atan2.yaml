op: atan2
doc: >-
  The angle of the point (b, a), from -pi to pi: atan(a / b) in the right quadrant. It is 0 at the origin,
  and the signs of zeros count as in C.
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
  scale: square(a) + square(b)
  a: dy * b / scale
  b: -dy * a / scale
examples:
  - given: {a: [1, -1], b: [1, -1], dy: [2, 2]}
    expect: {y: [0.785398, -2.35619]}
    gradient: {a: [1, -1], b: [-1, 1]}
  - given: {a: [0, 0, 1, inf], b: [0, -1, 0, inf]}
    expect: {y: [0, 3.14159, 1.57080, 0.785398]}
  - given: {a: [1, 2], b: [1, 2, 3]}
    breaks: shapes_broadcast
