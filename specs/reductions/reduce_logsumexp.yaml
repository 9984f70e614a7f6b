op: reduce_logsumexp
doc: >-
  The logarithm of the sum of exponentials over some axes, which must not overflow for large x. It is -inf for
  no elements, and where all are -inf. An empty list of axes reduces nothing.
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
  peak: reduce_max(x, axes, true) if size(x) > 0 else reduce_sum(x, axes, true)
  shift: where(abs(peak) < inf, peak, 0)
  excess: log(reduce_sum(exp(x - shift), axes, true))
  y: reshape(shift + excess, reduced_shape(shape(x), axes, keepdims))
gradient:
  kept: reshape(y, shape(shift))
  # Kernels take exp(x - y). Rounding y at worst loses the excess or doubles it, however large the shift is.
  rounded_excess: minimum(maximum(kept - shift, 0), 2 * excess)
  x: undefined_where(abs(kept) == inf, reshape(dy, shape(shift)) * exp(x - shift - rounded_excess))
corners:
  # A running maximum meets whole tiles of -inf before any finite value.
  left_padding:
    x: left_padded(any_shape(1, 6))
examples:
  - given: {x: [[0, 0], [1000, 1000]], axes: [1], dy: [2, 4]}
    expect: {y: [0.693147, 1000.693147]}
    gradient: {x: [[1, 1], [2, 2]]}
  - given: {x: [[-inf, -inf], [-inf, 3], [inf, 3]], axes: [1]}
    expect: {y: [-inf, 3, inf]}
  - given: {x: [], axes: [0]}
    expect: {y: -inf}
  - given: {x: [1, 2], axes: [1]}
    breaks: axes_in_range
