op: unique
doc: >-
  The distinct elements of x, in ascending order if `sorted`, and otherwise in the order in which they first
  occur. `indices` has where each first occurs in the flattened x, `inverse_indices` has the place in y of
  each element of x, and `counts` has how often each occurs. With an `axis`, the same holds of the slices
  along it, which are ordered as words are. No case holds a NaN, on which libraries differ.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  sorted: {type: bool, default: true}
  axis: {type: int, optional: true}
requires:
  axis_in_range: not given(axis) or -rank(x) <= axis < rank(x)
assumes:
  # Libraries differ on how many distinct empty slices there are.
  slices_not_empty: not given(axis) or size(x) > 0
outputs:
  y:
    dtype: T
    shape: with_item(shape(x), axis, up_to(shape(x)[axis])) if given(axis) else [up_to(size(x))]
  indices:
    dtype: int64
    shape: "[up_to(shape(x)[axis] if given(axis) else size(x))]"
  inverse_indices:
    dtype: int64
    shape: "[shape(x)[axis] if given(axis) else size(x)]"
  counts:
    dtype: int64
    shape: "[up_to(shape(x)[axis] if given(axis) else size(x))]"
draw:
  dims: any_shape(0, 4)
  axis: any_axis(len(dims))
  x: tensor_with_repeats(dims, axis)
examples:
  - given: {x: [2, 1, 1, 3, 4, 3]}
    expect: {y: [1, 2, 3, 4], indices: [1, 0, 3, 4], inverse_indices: [1, 0, 0, 2, 3, 2],
      counts: [2, 1, 2, 1]}
  - given: {x: [[7, 0], [-0.0, 5]], sorted: false}
    expect: {y: [7, 0, 5], indices: [0, 1, 3], inverse_indices: [0, 1, 1, 2], counts: [1, 2, 1]}
  - given: {x: [[2, 1, 2], [0, 5, 0]], axis: 1}
    expect: {y: [[1, 2], [5, 0]], indices: [1, 0], inverse_indices: [1, 0, 1], counts: [1, 2]}
  - given: {x: [1, 2], axis: 1}
    breaks: axis_in_range
