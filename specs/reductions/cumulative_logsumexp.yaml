op: cumulative_logsumexp
doc: >-
  The logarithm of the running sum of exponentials along one axis. It must not overflow, nor lose the early
  results to a larger element that comes later. It is -inf while all so far are -inf.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  axis: {type: int, default: 0}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  # The sum of dy * exp(x - y) over this result and the later ones, taken in logarithms for each sign of dy.
  logarithms: "[where(part > 0, log(part), -inf) - y for part in [dy, -dy]]"
  sums: "[exp(x + flip(cumulative_logsumexp(flip(each, [axis]), axis), [axis])) for each in logarithms]"
  x: undefined_where(reduce_any(~isfinite(x), [axis], true), sums[0] - sums[1])
draw:
  dims: any_shape(1, 6)
  # The gradient loses as many digits as x has before its point.
  x: tensor(dims) if any_int(1, 6) == 1 else tensor(dims, -120, 120)
  axis: any_axis(x)
corners:
  # A running maximum meets whole tiles of -inf before any finite value.
  left_padding:
    x: left_padded(dims)
    axis: -1
examples:
  - given: {x: [0, 0, 0], dy: [1, -2, 3]}
    expect: {y: [0, 0.693147, 1.098612]}
    gradient: {x: [1, 0, 1]}
  - given: {x: [[-200, -100, 100], [-inf, -inf, 3]], axis: 1}
    expect: {y: [[-200, -100, 100], [-inf, -inf, 3]]}
  - given: {x: [1, 2], axis: 1}
    breaks: axis_in_range
