op: isinf
doc: Whether x is infinite, of either sign.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: bool
    shape: shape(x)
examples:
  - given: {x: [1, nan, inf, -inf]}
    expect: {y: [false, false, true, true]}
