op: flip
doc: x with its elements in reverse order along the listed axes. An empty list reverses nothing.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  axis: {type: ints}
requires:
  axes_in_range: axes_in_range(axis, rank(x))
  axes_distinct: distinct(wrap_axes(axis, rank(x)))
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: flip(dy, axis)
draw:
  x: tensor(any_shape())
  axis: any_axes(x)
examples:
  - given: {x: [[1, 2, 3], [4, 5, 6]], axis: [-1]}
    expect: {y: [[3, 2, 1], [6, 5, 4]]}
  - given: {x: [1, 2], axis: [0, -1]}
    breaks: axes_distinct
