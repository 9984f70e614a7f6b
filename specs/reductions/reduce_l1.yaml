op: reduce_l1
doc: The sum of absolute values over some axes. With an empty list of axes, it is the absolute value.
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
  y: reduce_sum(abs(x), axes, keepdims)
gradient:
  spread: reshape(dy, reduced_shape(shape(x), axes, true))
  x: where(x == 0, between(-spread, spread), where(x > 0, spread, -spread))
examples:
  - given: {x: [[1, -2], [-3, 4]], axes: [0], dy: [1, 2]}
    expect: {y: [4, 6]}
    gradient: {x: [[1, -2], [-1, 2]]}
  - given: {x: [-1, 2], axes: []}
    expect: {y: [1, 2]}
  - given: {x: [1, 2], axes: [1]}
    breaks: axes_in_range
