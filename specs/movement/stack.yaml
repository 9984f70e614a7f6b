op: stack
doc: One or more tensors of one shape, joined along a new axis.
types:
  T: [floating, integer, bool]
inputs:
  xs: {dtype: T, variadic: true}
attrs:
  axis: {type: int, default: 0}
requires:
  shapes_match: all(shape(x) == shape(xs[0]) for x in xs)
  axis_in_range: -rank(xs[0]) - 1 <= axis <= rank(xs[0])
outputs:
  y:
    dtype: T
    shape: with_inserted(shape(xs[0]), axis, len(xs))
define:
  y: concat([expand_dims(x, axis) for x in xs], axis)
gradient:
  xs: unstack(dy, axis)
draw:
  dims: any_shape(0, 5)
  axis: any_axis(len(dims) + 1)
  xs: "[tensor(dims) for _ in range(any_count(dims))]"
examples:
  - given: {xs: [[1, 2], [3, 4]], axis: -1, dy: [[5, 6], [7, 8]]}
    expect: {y: [[1, 3], [2, 4]]}
    gradient: {xs: [[5, 7], [6, 8]]}
  - given: {xs: [[1], [2, 3]]}
    breaks: shapes_match
