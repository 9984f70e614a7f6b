op: batch_norm
doc: >-
  Batch normalisation for inference: (x - mean) / sqrt(variance + epsilon) * scale + bias, with one value of
  each parameter for each index of axis 1. A kernel may fold the parameters into one factor and one offset.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  scale: {dtype: T}
  bias: {dtype: T}
  mean: {dtype: T}
  variance: {dtype: T}
attrs:
  epsilon: {type: float, default: 1e-5}
requires:
  has_channels: rank(x) >= 2
  one_value_per_channel: all(shape(each) == [shape(x)[1]] for each in [scale, bias, mean, variance])
assumes:
  epsilon_positive: epsilon > 0
  variance_not_negative: not any(value < 0 for value in values(variance))
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  per_channel: with_item([1] * rank(x), 1, size(mean))
  deviation: sqrt(reshape(variance, per_channel) + epsilon)
  factor: reshape(scale, per_channel) / deviation
  centre: reshape(mean, per_channel)
  shift: reshape(bias, per_channel)
  y: either((x - centre) * factor + shift, x * factor + (shift - centre * factor))
gradient:
  others: "[0, *range(2, rank(x))]"
  total: reduce_sum(dy, others, keepdims=true)
  moment: >-
    either(reduce_sum(dy * (x - centre), others, keepdims=true),
    reduce_sum(dy * x, others, keepdims=true) - total * centre)
  # Normalising before the sum, as the textbook does, can overflow where dividing after it does not.
  normalised_moment: >-
    either(moment / deviation, reduce_sum(dy * ((x - centre) / deviation), others, keepdims=true))
  x: dy * factor
  # With no elements, nothing depends on the parameters, even on those that are NaN.
  scale: reshape(normalised_moment, shape(scale)) if size(x) else 0
  bias: reshape(total, shape(bias))
  mean: reshape(-total * factor, shape(mean)) if size(x) else 0
  variance: reshape(-normalised_moment * factor / deviation / 2, shape(variance)) if size(x) else 0
draw:
  drawn: any_shape(2, 6)
  # Kernels vectorise over channels too, so half of the cases put the last length there.
  x: tensor(one_of(drawn, [drawn[0], drawn[-1], *drawn[1:-1]]))
  scale: tensor([shape(x)[1]])
  bias: tensor([shape(x)[1]])
  mean: tensor([shape(x)[1]])
  variance: magnitudes([shape(x)[1]])
  epsilon: one_of(1e-5, 1e-3, any_float(0.01, 1))
examples:
  - given:
      {x: [[1, 2], [5, 8]], scale: [4, 3], bias: [0, 1], mean: [1, 2], variance: [3, 0], epsilon: 1,
       dy: [[1, 2], [3, 4]]}
    expect: {y: [[0, 1], [8, 19]]}
    gradient: {x: [[2, 6], [6, 12]], scale: [6, 24], bias: [4, 6], mean: [-8, -18], variance: [-3, -36]}
  - given: {x: [[1, 2]], scale: [1, 1, 1], bias: [0, 0], mean: [0, 0], variance: [1, 1]}
    breaks: one_value_per_channel
