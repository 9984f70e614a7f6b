op: concat
doc: One or more tensors joined along an axis that they have.
types:
  T: [floating, integer, bool]
inputs:
  xs: {dtype: T, variadic: true}
attrs:
  axis: {type: int, default: 0}
requires:
  ranks_match: all(rank(x) == rank(xs[0]) for x in xs)
  axis_in_range: -rank(xs[0]) <= axis < rank(xs[0])
  other_sizes_match: >-
    all(with_item(shape(x), axis, 0) == with_item(shape(xs[0]), axis, 0) for x in xs if rank(x) == rank(xs[0]))
outputs:
  y:
    dtype: T
    shape: with_item(shape(xs[0]), axis, sum(shape(x)[axis] for x in xs))
gradient:
  xs: split(dy, [shape(x)[axis] for x in xs], axis)
draw:
  dims: any_shape(1, 6)
  axis: any_axis(len(dims))
  xs: "[tensor(with_item(dims, axis, size)) for size in any_parts(dims, axis)]"
examples:
  - given: {xs: [[[1], [2]], [[3, 4], [5, 6]]], axis: -1, dy: [[1, 2, 3], [4, 5, 6]]}
    expect: {y: [[1, 3, 4], [2, 5, 6]]}
    gradient: {xs: [[[1], [4]], [[2, 3], [5, 6]]]}
  - given: {xs: [[], [1]]}
    expect: {y: [1]}
  - given: {xs: [[[1]], [[2, 3]]]}
    breaks: other_sizes_match
