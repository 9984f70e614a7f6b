op: abs
doc: The absolute value. Its gradient at 0 is 0.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: where(x > 0, dy, where(x < 0, -dy, 0))
examples:
  - given: {x: [-2, 0, 3], dy: [5, 6, 7]}
    expect: {y: [2, 0, 3]}
    gradient: {x: [-5, 0, 7]}
