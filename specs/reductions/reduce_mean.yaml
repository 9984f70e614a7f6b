op: reduce_mean
doc: >-
  The arithmetic mean over some axes. An integer mean is rounded as `divide` rounds. An empty list of axes
  reduces nothing.
types:
  T: [floating, int32, int64, uint32, uint64]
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
  # A kernel may hold an unsigned sum in a wider dtype, or let it wrap.
  sum_does_not_wrap: >-
    dtype(x) not in ["uint32", "uint64"]
    or sum(values(x)) < 2 ** (32 if dtype(x) == "uint32" else 64)
outputs:
  y:
    dtype: T
    shape: reduced_shape(shape(x), axes, keepdims)
define:
  count: prod(shape(x)[axis] for axis in axes)
  y: reduce_sum(x, axes, keepdims) / count
accumulated: [y]
gradient:
  x: reshape(dy, reduced_shape(shape(x), axes, true)) / count
examples:
  - given: {x: [[1, 2], [4, 8]], axes: [-1], dy: [2, 6]}
    expect: {y: [1.5, 6]}
    gradient: {x: [[1, 1], [3, 3]]}
  - dtype: int32
    given: {x: [1, 2, 5], axes: [0], keepdims: true}
    expect: {y: [2]}
  - given: {x: [1, 2], axes: [1]}
    breaks: axes_in_range
