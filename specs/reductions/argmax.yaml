op: argmax
doc: >-
  The index of the largest element along one axis. It is not judged where there is a NaN. Of tied elements,
  `select_last_index` picks the last or the first; where it is left out, a convention does.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
attrs:
  axis: {type: int}
  keepdims: {type: bool, default: false}
  select_last_index: {type: bool, optional: true}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
assumes:
  axis_not_empty: shape(x)[axis] > 0
outputs:
  y:
    dtype: int64
    shape: reduced_shape(shape(x), [axis], keepdims)
conventions:
  tie_index:
    first: Of tied elements, the first wins.
    last: Of tied elements, the last wins.
draw:
  x: tensor(any_shape(1, 6))
  axis: any_axis(x)
examples:
  - given: {x: [[1, 5, 3], [-1, -2, -3]], axis: -1}
    expect: {y: [1, 0]}
  - conventions: {tie_index: first}
    given: {x: [7, 7, 1], axis: 0}
    expect: {y: 0}
  - conventions: {tie_index: last}
    given: {x: [7, 7, 1], axis: 0, keepdims: true}
    expect: {y: [1]}
  - given: {x: [7, 7, 1], axis: 0, select_last_index: true}
    expect: {y: 1}
  - given: {x: [7, 7, 1], axis: 0, select_last_index: false}
    expect: {y: 0}
  - given: {x: [1, 2], axis: 1}
    breaks: axis_in_range
