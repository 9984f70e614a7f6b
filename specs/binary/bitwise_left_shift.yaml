op: bitwise_left_shift
doc: >-
  The bits of a, moved b places towards the top, where they drop out. A count that is negative or past the
  dtype's width gives 0, as in ONNX and NumPy; C leaves it open, so it is an extension.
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
    else integers(shapes[1], 0, one_of(3, bits - 1))
examples:
  - dtype: int32
    given: {a: [1, -3, 5], b: [4, 1, 0]}
    expect: {y: [16, -6, 5]}
  - dtype: int8
    given: {a: [65, 1, 1, 1], b: [1, 7, 8, -1]}
    expect: {y: [-126, -128, 0, 0]}
  - given: {a: [1, 2], b: [1, 2, 3]}
    breaks: shapes_broadcast
