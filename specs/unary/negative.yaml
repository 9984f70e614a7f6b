op: negative
doc: Each element with its sign reversed. Unsigned integers wrap.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: -dy
examples:
  - given: {x: [-2, 0, 3], dy: [5, 6, 7]}
    expect: {y: [2, 0, -3]}
    gradient: {x: [-5, -6, -7]}
