op: expand_dims
doc: x with a new axis of size 1, which is `axis` of the result.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  axis: {type: int, default: 0}
requires:
  axis_in_range: -rank(x) - 1 <= axis <= rank(x)
outputs:
  y:
    dtype: T
    shape: with_inserted(shape(x), axis, 1)
define:
  y: reshape(x, with_inserted(shape(x), axis, 1))
gradient:
  x: reshape(dy, shape(x))
draw:
  x: tensor(any_shape(0, 5))
  axis: any_axis(rank(x) + 1)
examples:
  - given: {x: [1, 2], axis: -1}
    expect: {y: [[1], [2]]}
  - given: {x: [1, 2], axis: 2}
    breaks: axis_in_range
