op: flatten
doc: x as a matrix, whose rows are the axes before `axis` and whose columns are the others.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  axis: {type: int, default: 1}
requires:
  axis_in_range: -rank(x) <= axis <= rank(x)
outputs:
  y:
    dtype: T
    shape: "[prod(shape(x)[:axis]), prod(shape(x)[axis:])]"
define:
  y: reshape(x, [prod(shape(x)[:axis]), prod(shape(x)[axis:])])
gradient:
  x: reshape(dy, shape(x))
draw:
  x: tensor(any_shape())
  axis: any_int(-rank(x), rank(x))
examples:
  - given: {x: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}
    expect: {y: [[1, 2, 3, 4], [5, 6, 7, 8]]}
  - given: {x: [[1, 2], [3, 4]], axis: 2}
    expect: {y: [[1], [2], [3], [4]]}
  - given: {x: [1, 2], axis: 2}
    breaks: axis_in_range
