op: sort
doc: >-
  The elements in order along one axis. It is not judged where there is a NaN. Tied elements may share their
  gradients in any way.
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
    dtype: T
    shape: shape(x)
gradient:
  x: unsort(dy, x, axis, descending)
draw:
  x: tensor(any_shape(1, 6))
  axis: any_axis(x)
examples:
  - given: {x: [3, -inf, 2], dy: [10, 20, 30]}
    expect: {y: [-inf, 2, 3]}
    gradient: {x: [30, 10, 20]}
  - given: {x: [[1, 4], [3, 2]], axis: 0, descending: true}
    expect: {y: [[3, 4], [1, 2]]}
  - given: {x: [1, 2], axis: 1}
    breaks: axis_in_range
