op: isfinite
doc: Whether x is neither NaN nor infinite.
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
    expect: {y: [true, false, false, false]}
