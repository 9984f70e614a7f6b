op: reduce_prod
doc: >-
  The product over some axes, in the dtype of x; 1 for no elements. It is not judged where some order of
  multiplication overflows and another does not. The gradient is the product of the other elements, at zeros
  too. An empty list of axes reduces nothing.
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
  kept: reduced_shape(shape(x), axes, true)
  zero: x == 0
  only_zero: reduce_sum(where(zero, positions(x), 0), axes, true) == positions(x)
  at_zero: reshape(dy, kept) * reduce_prod(where(zero, 1, x), axes, true) * where(only_zero, 1, 0)
  x: where(zero, at_zero, reshape(dy, kept) * reshape(y, kept) / x)
draw:
  dims: any_shape()
  axes: any_axes(len(dims))
  x: factors(dims, axes)
examples:
  - given: {x: [[2, 3, 4], [2, 0, 4], [0, 0, 4]], axes: [1], dy: [1, 2, 3]}
    expect: {y: [24, 0, 0]}
    gradient: {x: [[12, 8, 6], [0, 16, 0], [0, 0, 0]]}
  - given: {x: [], axes: [0]}
    expect: {y: 1}
  - dtype: uint8
    given: {x: [16, 17], axes: [0]}
    expect: {y: 16}
  - given: {x: [1, 2], axes: [0, 0]}
    breaks: axes_distinct
