op: gather_elements
doc: >-
  One element of x for each of `indices`. It has the index's own coordinates, except along `axis`, where the
  index gives it. A negative index counts from the end. This is `take_along_axis` without broadcasting.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
  indices: {dtype: int64}
attrs:
  axis: {type: int, default: 0}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
  ranks_match: rank(indices) == rank(x)
  indices_fit: >-
    all(length <= size for length, size in zip(with_item(shape(indices), axis, 0), shape(x)))
  indices_in_range: all_within(indices, -shape(x)[axis], shape(x)[axis] - 1)
outputs:
  y:
    dtype: T
    shape: shape(indices)
gradient:
  x: accumulate(dy, gather_elements(positions(x), indices, axis), shape(x))
draw:
  x: tensor(any_shape(1, 6))
  axis: any_axis(x)
  indices: any_indices(any_element_shape(shape(x), axis), shape(x)[axis])
corners:
  indices_past_16_bits:
    x: tensor([2, 70001])
    axis: 1
    indices: integers([2, 5], 0, 70000)
  indices_past_16_bits_down_columns:
    x: tensor([70001, 2])
    axis: 0
    indices: integers([5, 2], 0, 70000)
examples:
  - given: {x: [[1, 2], [3, 4]], indices: [[0, 0], [1, 0]], axis: 1, dy: [[1, 2], [3, 4]]}
    expect: {y: [[1, 1], [4, 3]]}
    gradient: {x: [[3, 0], [4, 3]]}
  - given: {x: [[1, 2, 3], [4, 5, 6]], indices: [[-1, 0]]}
    expect: {y: [[4, 2]]}
  - given: {x: [1, 2], indices: [2]}
    breaks: indices_in_range
