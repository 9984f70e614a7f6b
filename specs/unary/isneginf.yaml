op: isneginf
doc: Whether x is negative infinity.
types:
  T: [floating]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: bool
    shape: shape(x)
define:
  y: isinf(x) & (x < 0)
examples:
  - given: {x: [-1, nan, inf, -inf]}
    expect: {y: [false, false, false, true]}
