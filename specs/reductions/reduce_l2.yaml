op: reduce_l2
doc: >-
  The Euclidean norm over some axes, rounded down for integers. With an empty list of axes, it is the absolute
  value. There is no gradient where the norm is 0.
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
  # A kernel may hold an unsigned sum in a wider dtype, or let it wrap.
  sum_does_not_wrap: >-
    dtype(x) not in ["uint32", "uint64"]
    or sum(value * value for value in values(x)) < 2 ** (32 if dtype(x) == "uint32" else 64)
outputs:
  y:
    dtype: T
    shape: reduced_shape(shape(x), axes, keepdims)
define:
  squares: reduce_sum(x * x, axes, keepdims)
  # The half keeps a perfect square clear of the step that rounding down has there.
  y: sqrt(squares) if is_floating(x) else cast(sqrt(cast(squares, "float32") + 0.5), dtype(x))
gradient:
  kept: reduced_shape(shape(x), axes, true)
  x: reshape(dy, kept) * x / reshape(y, kept)
examples:
  - given: {x: [[3, -4], [0, 2]], axes: [1], dy: [10, 3]}
    expect: {y: [5, 2]}
    gradient: {x: [[6, -8], [0, 3]]}
  - dtype: int32
    given: {x: [[2, -2], [3, 4]], axes: [1]}
    expect: {y: [2, 5]}
  - given: {x: [1, 2], axes: [1]}
    breaks: axes_in_range
