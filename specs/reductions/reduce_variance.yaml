op: reduce_variance
doc: >-
  The sum of squared deviations from the mean over some axes, divided by the number of elements less
  `correction`. With an empty list of axes, each element is a sample of its own.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  axes: {type: ints}
  keepdims: {type: bool, default: false}
  correction: {type: int, default: 0}
requires:
  axes_in_range: axes_in_range(axes, rank(x))
  axes_distinct: distinct(wrap_axes(axes, rank(x)))
assumes:
  correction_is_0_or_1: correction in [0, 1]
  enough_elements: prod(shape(x)[axis] for axis in axes) > correction
outputs:
  y:
    dtype: T
    shape: reduced_shape(shape(x), axes, keepdims)
define:
  count: prod(shape(x)[axis] for axis in axes)
  freedom: count - correction
  # The mean of one element has no rounding error.
  deviation: x - (reduce_mean(x, axes, true) if count > 1 else x)
  y: reduce_sum(square(deviation), axes, keepdims) / freedom
gradient:
  x: 2 * deviation * reshape(dy, reduced_shape(shape(x), axes, true)) / freedom
draw:
  x: tensor(any_shape())
  axes: any_axes(x, one_of(0, 1, 1))
  correction: one_of(0, 1, 1) if prod(shape(x)[axis] for axis in axes) > 1 else 0
examples:
  - given: {x: [1, 2, 3, 6], axes: [0], dy: 2}
    expect: {y: 3.5}
    gradient: {x: [-2, -1, 0, 3]}
  - given: {x: [[1001, 1003]], axes: [1], correction: 1}
    expect: {y: [2]}
  - given: {x: [1, 2], axes: [1]}
    breaks: axes_in_range
