op: maximum
doc: The larger of each pair of elements; NaN if either is NaN.
types:
  T: [floating, integer]
inputs:
  a: {dtype: T}
  b: {dtype: T}
requires:
  shapes_broadcast: broadcastable(shape(a), shape(b))
outputs:
  y:
    dtype: T
    shape: broadcast_shapes(shape(a), shape(b))
conventions:
  tie_gradient:
    first: Where a equals b, a gets the gradient.
    second: Where a equals b, b gets the gradient.
    split: Where a equals b, each gets half.
    both: Where a equals b, each gets all of it.
gradient:
  shared: dy / 2 if tie_gradient == "split" else dy
  a: where(a == b, 0 if tie_gradient == "second" else shared, where(a > b, dy, 0))
  b: where(a == b, 0 if tie_gradient == "first" else shared, where(a < b, dy, 0))
examples:
  - given: {a: [[1, 5], [4, 2]], b: [3, 3], dy: [[1, 1], [1, 1]]}
    expect: {y: [[3, 5], [4, 3]]}
    gradient: {a: [[0, 1], [1, 0]], b: [1, 1]}
  - given: {a: [nan, 1], b: [1, nan]}
    expect: {y: [nan, nan]}
  - conventions: {tie_gradient: split}
    given: {a: 2, b: 2, dy: 6}
    gradient: {a: 3, b: 3}
