op: hardmax
doc: >-
  1 for the largest element along one axis, and 0 for the others. Of tied elements the first gets it.
  It is not judged where there is a NaN.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  axis: {type: int, default: -1}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
assumes:
  axis_not_empty: shape(x)[axis] > 0
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  peak: reduce_max(x, [axis], true)
  wins: x == peak
  first: wins & (cumulative_sum(cast(wins, "int32"), axis) == 1)
  y: undefined_where(isnan(peak), cast(first, dtype(x)))
draw:
  x: tensor(any_shape(1, 6))
  axis: any_axis(x)
examples:
  - given: {x: [[1, 5, 3], [-1, -2, -3]]}
    expect: {y: [[0, 1, 0], [1, 0, 0]]}
  - given: {x: [[7, 1], [7, 2]], axis: 0}
    expect: {y: [[1, 0], [0, 1]]}
  - given: {x: [1, 2], axis: 1}
    breaks: axis_in_range
