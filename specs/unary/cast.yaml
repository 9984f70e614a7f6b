op: cast
doc: >-
  x in another dtype. A float becomes an integer by dropping its fraction, and anything but 0 becomes true,
  NaN included. A floating result is the nearest, or infinite if too large. An integer result has no right
  answer for NaN or for a value outside its range. Between floating dtypes, the gradient ignores the rounding.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  dtype: {type: dtype}
outputs:
  y:
    dtype: dtype
    shape: shape(x)
gradient:
  x: cast(dy, dtype(x))
draw:
  x: tensor_fitting(any_shape(), dtype)
examples:
  - given: {x: [-1.75, 2.5], dtype: int32}
    expect: {y: [-1, 2]}
  - given: {x: [0.1, 7], dtype: float16, dy: [2, -3]}
    gradient: {x: [2, -3]}
  - given: {x: [0, 0.25, nan], dtype: bool}
    expect: {y: [false, true, true]}
  - given: {x: [2049, 2051, 70000], dtype: float16}
    expect: {y: [2048, 2052, inf]}
  - dtype: int32
    given: {x: [16777217], dtype: int64}
    expect: {y: [16777217]}
