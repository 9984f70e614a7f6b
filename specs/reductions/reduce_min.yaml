op: reduce_min
doc: The smallest element over some axes; NaN if any is NaN. An empty list of axes reduces nothing.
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
assumes:
  axes_not_empty: all(shape(x)[axis] > 0 for axis in axes)
outputs:
  y:
    dtype: T
    shape: reduced_shape(shape(x), axes, keepdims)
conventions:
  extreme_gradient:
    first: Of tied elements, the first in row-major order gets the gradient.
    last: Of tied elements, the last in row-major order gets the gradient.
    split: Tied elements share the gradient equally.
    all: Each tied element gets all of the gradient.
gradient:
  kept: reduced_shape(shape(x), axes, true)
  x: reshape(dy, kept) * winners_share(x == reshape(y, kept), x, axes, extreme_gradient)
examples:
  - given: {x: [[1, 2], [4, 3]], axes: [1], dy: [1, 2]}
    expect: {y: [1, 3]}
    gradient: {x: [[1, 0], [0, 2]]}
  - given: {x: [1, nan], axes: [0]}
    expect: {y: nan}
  - conventions: {extreme_gradient: split}
    given: {x: [1, 5, 1], axes: [0], dy: 4}
    gradient: {x: [2, 0, 2]}
  - given: {x: [1, 2], axes: [-2]}
    breaks: axes_in_range
