op: take
doc: >-
  The slices of x along one axis that `indices` names; the axes of `indices` stand in for that axis. A
  negative index counts from the end. This is ONNX's Gather.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
  indices: {dtype: int64}
attrs:
  axis: {type: int, default: 0}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
  indices_in_range: all_within(indices, -shape(x)[axis], shape(x)[axis] - 1)
outputs:
  y:
    dtype: T
    shape: shape(x)[:axis] + shape(indices) + shape(x)[axis:][1:]
gradient:
  x: accumulate(dy, take(positions(x), indices, axis), shape(x))
draw:
  x: tensor(any_shape(1, 6))
  axis: any_axis(x)
  indices: any_indices(any_index_shape(reduced_shape(shape(x), [axis], false)), shape(x)[axis])
examples:
  - given: {x: [10, 20, 30], indices: [[2, 0], [-1, 2]], dy: [[1, 2], [3, 4]]}
    expect: {y: [[30, 10], [30, 30]]}
    gradient: {x: [2, 0, 8]}
  - given: {x: [[1, 2], [3, 4]], indices: 1, axis: -1}
    expect: {y: [2, 4]}
  - given: {x: [1, 2], indices: [2]}
    breaks: indices_in_range
