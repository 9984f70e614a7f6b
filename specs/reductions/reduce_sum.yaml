op: reduce_sum
doc: The sum over some axes, in the dtype of x. An empty list of axes reduces nothing.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
attrs:
  axes: {type: ints}
  keepdims: {type: bool, default: false}
requires:
  axes_in_range: axes_in_range(axes, rank(x))
  axes_distinct: distinct(wrap_axes(axes, rank(x)))
outputs:
  y:
    dtype: T
    shape: reduced_shape(shape(x), axes, keepdims)
gradient:
  x: reshape(dy, reduced_shape(shape(x), axes, true))
examples:
  - given: {x: [[1, 2, 3], [4, 5, 6]], axes: [-2], keepdims: true, dy: [[1, 2, 3]]}
    expect: {y: [[5, 7, 9]]}
    gradient: {x: [[1, 2, 3], [1, 2, 3]]}
  - given: {x: [1, 2], axes: []}
    expect: {y: [1, 2]}
  - given: {x: [], axes: [0]}
    expect: {y: 0}
  - given: {x: [1, 2], axes: [0, -1]}
    breaks: axes_distinct
