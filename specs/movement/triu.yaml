op: triu
doc: >-
  Each matrix in the last two axes of x, with zeros below diagonal k. The main diagonal is 0, and those above
  it are positive.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  k: {type: int, default: 0}
requires:
  not_scalar: rank(x) >= 1
assumes:
  # NumPy repeats a vector to make a square matrix.
  matrices: rank(x) >= 2
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: triu(dy, k)
draw:
  x: tensor(any_shape(2, 6))
  k: one_of(0, 1, -1, any_int(-shape(x)[-2], shape(x)[-1]), any_int(-shape(x)[-2] - 2, shape(x)[-1] + 2))
examples:
  - given: {x: [[1, 2, 3], [4, 5, 6]]}
    expect: {y: [[1, 2, 3], [0, 5, 6]]}
  - given: {x: [[nan, 2], [3, inf]], k: 1}
    expect: {y: [[0, 2], [0, 0]]}
  - given: {x: 1}
    breaks: not_scalar
