op: broadcast_to
doc: x repeated along added leading dims and its dims of size 1. The gradient sums over both.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  shape: {type: ints}
requires:
  sizes_not_negative: all(size >= 0 for size in shape)
  shape_reachable: broadcasts_to(shape(x), shape)
outputs:
  y:
    dtype: T
    shape: shape
gradient:
  x: sum_to(dy, shape(x))
draw:
  shape: any_shape()
  x: tensor(any_broadcast_source(shape))
examples:
  - given: {x: [[1], [2]], shape: [2, 2, 2], dy: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}
    expect: {y: [[[1, 1], [2, 2]], [[1, 1], [2, 2]]]}
    gradient: {x: [[14], [22]]}
  - given: {x: [1, 2], shape: [3]}
    breaks: shape_reachable
