op: instance_norm
doc: >-
  Normalises each channel of each sample over the axes after axis 1, with the biased variance, then scales and
  shifts it. A NaN makes its whole channel of that sample NaN.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  scale: {dtype: T}
  bias: {dtype: T}
attrs:
  epsilon: {type: float, default: 1e-5}
requires:
  has_spatial_axes: rank(x) >= 3
  one_value_per_channel: shape(scale) == [shape(x)[1]] and shape(bias) == [shape(x)[1]]
assumes:
  epsilon_not_negative: epsilon >= 0
  only_batch_empty: min(shape(x)[1:]) > 0
  # Some libraries refuse to normalise one element.
  several_elements: prod(shape(x)[2:]) > 1
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  y: group_norm(x, scale, bias, shape(x)[1], epsilon)
gradient:
  axes: range(2, rank(x))
  centred: x - reduce_mean(x, axes, keepdims=true)
  spread: reduce_mean(square(centred), axes, keepdims=true) + epsilon
  dnormalised: dy * reshape(scale, with_item([1] * rank(x), 1, size(scale)))
  direct: (dnormalised - reduce_mean(dnormalised, axes, keepdims=true)) / sqrt(spread)
  slope: reduce_mean(dnormalised * centred, axes, keepdims=true) / spread / sqrt(spread)
  x: direct - slope * centred
  scale: reduce_sum(dy * centred / sqrt(spread), [0, *axes])
  bias: reduce_sum(dy, [0, *axes])
draw:
  drawn: any_shape(3, 5)
  # One or two elements normalise to constants, whatever they hold.
  x: tensor(drawn if prod(drawn[2:]) > 2 else with_item(drawn, -1, one_of(2, 3, 3, 4, 5)))
  scale: tensor([drawn[1]])
  bias: tensor([drawn[1]])
  epsilon: one_of(1e-12, 1e-5, 1e-3, any_float(0.01, 1))
corners:
  squares_overflow_float16:
    x: uniform(drawn, -1000, 1000)
  epsilon_matters:
    x: uniform(drawn, -0.004, 0.004)
    epsilon: 1e-6
examples:
  - given: {x: [[[1, 3], [10, 0]]], scale: [1, 2], bias: [0, 10], epsilon: 0}
    expect: {y: [[[-1, 1], [12, 8]]]}
  - given: {x: [[[0, 2]]], scale: [2], bias: [0], epsilon: 3, dy: [[[16, 0]]]}
    expect: {y: [[[-1, 1]]]}
    gradient: {x: [[[6, -6]]], scale: [-8], bias: [16]}
  - given: {x: [[1, 2]], scale: [1, 1], bias: [0, 0]}
    breaks: has_spatial_axes
