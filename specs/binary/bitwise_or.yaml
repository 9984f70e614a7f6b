op: bitwise_or
doc: The bits that are set in a or b, in two's complement.
types:
  T: [integer, bool]
inputs:
  a: {dtype: T}
  b: {dtype: T}
requires:
  shapes_broadcast: broadcastable(shape(a), shape(b))
outputs:
  y:
    dtype: T
    shape: broadcast_shapes(shape(a), shape(b))
examples:
  - dtype: int32
    given: {a: [12, -1], b: [10, 5]}
    expect: {y: [14, -1]}
  - dtype: bool
    given: {a: [true, false], b: true}
    expect: {y: [true, true]}
  - given: {a: [1, 2], b: [1, 2, 3]}
    breaks: shapes_broadcast
