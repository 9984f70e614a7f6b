op: argsort
doc: The indices that put the elements in order along one axis. It is not judged where there is a NaN.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
attrs:
  axis: {type: int, default: -1}
  descending: {type: bool, default: false}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
outputs:
  y:
    dtype: int64
    shape: shape(x)
conventions:
  tie_index:
    first: Tied elements come in the order of their indices, as in a stable sort.
    last: Tied elements come in the reverse order of their indices.
draw:
  x: tensor(any_shape(1, 6))
  axis: any_axis(x)
examples:
  - given: {x: [3, -inf, 2]}
    expect: {y: [1, 2, 0]}
  - conventions: {tie_index: first}
    given: {x: [[1, 4], [3, 4]], axis: 0, descending: true}
    expect: {y: [[1, 0], [0, 1]]}
  - conventions: {tie_index: last}
    given: {x: [5, 5, 1]}
    expect: {y: [2, 1, 0]}
  - given: {x: [1, 2], axis: 1}
    breaks: axis_in_range
