op: cumulative_prod
doc: >-
  Running products along one axis, in the dtype of x. `exclusive` leaves each element out of its own product,
  and `reverse` runs from the end. A product is not judged where some order of multiplication overflows and
  another does not. The gradient exists at zeros too.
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
  zero: x == 0
  first_zero: zero & (cumulative_sum(where(zero, positions(x), 0), axis, true, reverse) == 0)
  bridged: cumulative_prod(where(first_zero, 1, x), axis, exclusive, reverse)
  at_zero: cumulative_sum(dy * bridged, axis, exclusive, not reverse) * where(first_zero, 1, 0)
  elsewhere: cumulative_sum(dy * y, axis, exclusive, not reverse) / x
  x: undefined_where(abs(y) == inf, where(zero, at_zero, elsewhere))
draw:
  dims: any_shape(1, 6)
  axis: any_axis(len(dims))
  x: factors(dims, [axis])
examples:
  - given: {x: [2, 3, 4], axis: 0, dy: [1, 1, 1]}
    expect: {y: [2, 6, 24]}
    gradient: {x: [16, 10, 6]}
  - given: {x: [2, 0, 4, 0], axis: 0, dy: [1, 1, 1, 1]}
    gradient: {x: [1, 10, 0, 0]}
  - given: {x: [2, 3, 4], axis: -1, exclusive: true, reverse: true}
    expect: {y: [12, 4, 1]}
  - given: {x: [1, 2], axis: 1}
    breaks: axis_in_range
