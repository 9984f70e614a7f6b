op: bitwise_right_shift
doc: >-
  The bits of a, moved b places towards the bottom. The sign fills the top, so it is a / 2^b rounded down. A
  count that is negative or past the dtype's width leaves only that fill, as in ONNX and NumPy; C leaves it
  open, so it is an extension.
types:
  T: [integer]
inputs:
  a: {dtype: T}
  b: {dtype: T}
requires:
  shapes_broadcast: broadcastable(shape(a), shape(b))
extensions:
  any_count: not all_within(b, 0, bit_width(dtype(b)) - 1)
outputs:
  y:
    dtype: T
    shape: broadcast_shapes(shape(a), shape(b))
draw:
  shapes: any_broadcast()
  a: tensor(shapes[0])
  bits: bit_width(dtype(a))
  b: >-
    integers(shapes[1], 0 if "uint" in dtype(a) else -2, bits + bits // 2) if any_count
    else integers(shapes[1], 0, one_of(2, bits - 1))
examples:
  - dtype: int32
    given: {a: [16, -7, 5], b: [3, 1, 0]}
    expect: {y: [2, -4, 5]}
  - dtype: int8
    given: {a: [100, -100, 100, -100], b: [8, 8, -1, -1]}
    expect: {y: [0, -1, 0, -1]}
  - given: {a: [1, 2], b: [1, 2, 3]}
    breaks: shapes_broadcast
