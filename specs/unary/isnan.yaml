op: isnan
doc: Whether x is NaN.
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
    expect: {y: [false, true, false, false]}
