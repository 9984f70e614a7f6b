op: greater_equal
doc: Whether a >= b. False if either is NaN.
types:
  T: [floating, integer]
inputs:
  a: {dtype: T}
  b: {dtype: T}
requires:
  shapes_broadcast: broadcastable(shape(a), shape(b))
outputs:
  y:
    dtype: bool
    shape: broadcast_shapes(shape(a), shape(b))
examples:
  - given: {a: [-2, -1, 0, nan], b: -1}
    expect: {y: [false, true, true, false]}
