op: reduce_log_sum
doc: >-
  The logarithm of the sum over some axes: -inf for no elements, and NaN for a negative sum. An empty list of
  axes reduces nothing.
types:
  T: [floating]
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
  total: reduce_sum(x, axes, keepdims)
  y: log(total)
gradient:
  x: reshape(undefined_where(total < 0, dy / total), reduced_shape(shape(x), axes, true))
draw:
  dims: any_shape()
  x: tensor(dims) if prod(dims) < 100 and any_int(1, 12) == 1 else tensor(dims, low=0)
  axes: any_axes(x)
examples:
  - given: {x: [[1, 3], [2, -1]], axes: [1], dy: [2, 3]}
    expect: {y: [1.386294, 0]}
    gradient: {x: [[0.5, 0.5], [3, 3]]}
  - given: {x: [], axes: [0]}
    expect: {y: -inf}
  - given: {x: [1, 2], axes: [1]}
    breaks: axes_in_range
