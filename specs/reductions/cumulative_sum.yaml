op: cumulative_sum
doc: >-
  Running sums along one axis, in the dtype of x. `exclusive` leaves each element out of its own sum, and
  `reverse` runs from the end.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
attrs:
  axis: {type: int}
  exclusive: {type: bool, default: false}
  reverse: {type: bool, default: false}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: cumulative_sum(dy, axis, exclusive, not reverse)
draw:
  x: tensor(any_shape(1, 6))
  axis: any_axis(x)
examples:
  - given: {x: [1, 2, 3], axis: 0, dy: [1, 10, 100]}
    expect: {y: [1, 3, 6]}
    gradient: {x: [111, 110, 100]}
  - given: {x: [1, 2, 3], axis: -1, exclusive: true, reverse: true}
    expect: {y: [5, 3, 0]}
  - given: {x: [1, 2], axis: 1}
    breaks: axis_in_range
