op: layer_norm
doc: >-
  Normalises over the axes from axis to the last, with the biased variance, then scales and shifts. A NaN
  makes its whole group NaN. A group with an infinity has no right answer, nor has a constant one when epsilon
  is 0.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  scale: {dtype: T}
  bias: {dtype: T}
attrs:
  axis: {type: int, default: -1}
  epsilon: {type: float, default: 1e-5}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
  parameters_match: shape(scale) == shape(x)[axis:] and shape(bias) == shape(x)[axis:]
assumes:
  epsilon_not_negative: epsilon >= 0
  group_not_empty: size(scale) > 0
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  axes: range(axis % rank(x), rank(x))
  mean: reduce_mean(x, axes, keepdims=true)
  centred: x - mean
  deviation: sqrt(reduce_mean(square(centred), axes, keepdims=true) + epsilon)
  normalised: centred / deviation
  y: normalised * scale + bias
accumulated: [mean, deviation]
gradient:
  dnormalised: dy * scale
  along: reduce_mean(dnormalised * normalised, axes, keepdims=true)
  x: (dnormalised - reduce_mean(dnormalised, axes, keepdims=true) - normalised * along) / deviation
  scale: dy * normalised
  bias: dy
draw:
  drawn: any_shape(1, 6)
  axis: one_of(-1, len(drawn) - 1, any_axis(len(drawn)), any_axis(len(drawn)))
  # A group of one or two elements normalises to constants, whatever it holds, so most groups are longer.
  x: tensor(drawn if prod(drawn[axis:]) > 2 else with_item(drawn, -1, any_length(one_of(1, 3, 3, 3), 9)))
  scale: tensor(shape(x)[axis:])
  bias: tensor(shape(x)[axis:])
  epsilon: one_of(0.0, 1e-12, 1e-5, any_float(0.01, 1))
corners:
  squares_overflow_float16:
    axis: -1
    x: uniform(drawn, -1000, 1000)
  epsilon_matters:
    axis: -1
    x: uniform(drawn, -0.004, 0.004)
    epsilon: 1e-6
examples:
  - given: {x: [[1, 3], [10, 0]], scale: [1, 2], bias: [0, 10], epsilon: 0}
    expect: {y: [[-1, 12], [1, 8]]}
  - given: {x: [[0, 2]], scale: [1, 1], bias: [0, 0], epsilon: 3, dy: [[16, 0]]}
    expect: {y: [[-0.5, 0.5]]}
    gradient: {x: [[3, -3]], scale: [-8, 0], bias: [16, 0]}
  - given: {x: [[0, 0], [2, 2]], scale: [[1, 1], [1, 1]], bias: [[0, 0], [0, 0]], axis: 0, epsilon: 0}
    expect: {y: [[-1, -1], [1, 1]]}
  - given: {x: [[1, 2]], scale: [1, 1, 1], bias: [0, 0]}
    breaks: parameters_match
