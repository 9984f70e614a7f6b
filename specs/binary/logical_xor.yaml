op: logical_xor
doc: Whether exactly one is true.
types:
  T: [bool]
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
  - given: {a: [[false], [true]], b: [false, true]}
    expect: {y: [[false, true], [true, false]]}
