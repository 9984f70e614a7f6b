op: reduce_sum_square
doc: The sum of squares over some axes. With an empty list of axes, it is the square.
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
define:
  y: reduce_sum(x * x, axes, keepdims)
gradient:
  x: 2 * x * reshape(dy, reduced_shape(shape(x), axes, true))
examples:
  - given: {x: [[1, -2], [3, 4]], axes: [1], dy: [1, 2]}
    expect: {y: [5, 25]}
    gradient: {x: [[2, -4], [12, 16]]}
  - given: {x: [-3, 2], axes: []}
    expect: {y: [9, 4]}
  - given: {x: [1, 2], axes: [1]}
    breaks: axes_in_range
