op: local_response_norm
doc: >-
  x / (bias + alpha / size · s)^beta, where s is the sum of squares over a window of `size` channels, on axis
  1. The window reaches (size - 1) // 2 channels back and size // 2 forward, and is cut short at the ends.
  This is ONNX's LRN.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  size: {type: int}
  alpha: {type: float, default: 1e-4}
  beta: {type: float, default: 0.75}
  bias: {type: float, default: 1}
requires:
  has_channels: rank(x) >= 2
  size_positive: size > 0
assumes:
  has_spatial_axes: rank(x) >= 3
  only_batch_empty: min(shape(x)[1:]) > 0
  parameters_positive: alpha > 0 and beta > 0 and bias > 0
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  reach: "[(size - 1) // 2, size // 2]"
  base: bias + alpha / size * sliding_sum(square(x), 1, reach[0], reach[1])
  divisor: base ** beta
  y: x / divisor
accumulated: [base, divisor]
gradient:
  # A channel is in the windows of those that its mirrored window reaches.
  pull: sliding_sum(dy * y / base, 1, reach[1], reach[0])
  x: dy / base ** beta - 2 * alpha * beta / size * x * pull
draw:
  drawn: one_of(any_shape(4, 4), any_shape(3, 5))
  # The windows run along the channels, so half of the cases put the last length there.
  x: tensor(one_of(drawn, [drawn[0], drawn[-1], *drawn[1:-1]]))
  size: one_of(1, 2, 3, 3, 4, 5, 5, 9)
  alpha: one_of(1e-4, 1.0, any_float(0.01, 2))
  beta: one_of(0.5, 0.75, 1.0, any_float(0.1, 1))
  bias: one_of(2.0, any_float(0.1, 2))
corners:
  squares_overflow_float16:
    x: uniform(drawn, -1000, 1000)
    alpha: 1e-4
examples:
  - given: {x: [[[1], [2], [0]]], size: 3, alpha: 3, beta: 1, bias: 3}
    expect: {y: [[[0.125], [0.25], [0]]]}
  - given: {x: [[[1], [1]]], size: 2, alpha: 2, beta: 1, bias: 2, dy: [[[16], [0]]]}
    expect: {y: [[[0.25], [0.333333]]]}
    gradient: {x: [[[2], [-2]]]}
  - given: {x: [[[1], [2]]], size: 0}
    breaks: size_positive
