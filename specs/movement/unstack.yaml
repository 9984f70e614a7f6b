op: unstack
doc: The slices of x along one axis, each without that axis.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  axis: {type: int, default: 0}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
assumes:
  axis_not_empty: shape(x)[axis] > 0
outputs:
  ys:
    dtype: T
    variadic: true
    shape: "[reduced_shape(shape(x), [axis], false) for _ in range(shape(x)[axis])]"
define:
  ys: "[squeeze(part, [axis]) for part in split(x, [1] * shape(x)[axis], axis)]"
gradient:
  x: stack(dys, axis)
draw:
  dims: any_shape(0, 5)
  axis: any_axis(len(dims) + 1)
  x: tensor(with_inserted(dims, axis, any_count(dims)))
examples:
  - given: {x: [[1, 2], [3, 4]], axis: 1, dys: [[5, 6], [7, 8]]}
    expect: {ys: [[1, 3], [2, 4]]}
    gradient: {x: [[5, 7], [6, 8]]}
  - given: {x: [1, 2], axis: 1}
    breaks: axis_in_range
