op: one_hot
doc: >-
  A new axis of size `depth`, which holds `values[1]` at each index and `values[0]` elsewhere. A negative
  index counts from the end.
types:
  T: [floating, integer, bool]
inputs:
  indices: {dtype: int64}
  values: {dtype: T}
attrs:
  depth: {type: int}
  axis: {type: int, default: -1}
requires:
  axis_in_range: -rank(indices) - 1 <= axis <= rank(indices)
  depth_not_negative: depth >= 0
  two_values: size(values) == 2
assumes:
  values_are_a_vector: rank(values) == 1
  depth_not_zero: depth > 0
  # For other indices, some libraries raise an error and some give values[0] throughout.
  indices_in_range: all_within(indices, -depth, depth - 1)
outputs:
  y:
    dtype: T
    shape: with_inserted(shape(indices), axis, depth)
gradient:
  values: accumulate(dy, one_hot(indices, positions(values), depth, axis), [2])
draw:
  dims: any_shape(0, 5)
  depth: min(any_length(), max(4500 // max(prod(dims), 1), 2))
  indices: any_indices(dims, depth)
  values: tensor([2])
  axis: any_axis(len(dims) + 1)
corners:
  indices_past_16_bits:
    dims: "[2]"
    depth: 70001
examples:
  - given: {indices: [0, -1], values: [0, 1], depth: 3, dy: [[1, 2, 3], [4, 5, 6]]}
    expect: {y: [[1, 0, 0], [0, 0, 1]]}
    gradient: {values: [14, 7]}
  - given: {indices: [1, 1, 0], values: [5, 7], depth: 2, axis: 0}
    expect: {y: [[5, 5, 7], [7, 7, 5]]}
  - given: {indices: [0], values: [0, 1], depth: 2, axis: 2}
    breaks: axis_in_range
