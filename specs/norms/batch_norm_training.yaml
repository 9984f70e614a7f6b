op: batch_norm_training
doc: >-
  Batch normalisation for training. Each index of axis 1 is normalised with the mean and the biased variance
  of this batch, then scaled and shifted. The running mean and variance keep the share `momentum` of their old
  values, as in ONNX; PyTorch's momentum is 1 less this one. No gradient flows through them.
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
  momentum: {type: float, default: 0.9}
requires:
  has_channels: rank(x) >= 2
  one_value_per_channel: all(shape(each) == [shape(x)[1]] for each in [scale, bias, mean, variance])
assumes:
  epsilon_positive: epsilon > 0
  momentum_is_a_share: 0 <= momentum <= 1
  several_values_per_channel: size(x) > shape(x)[1]
outputs:
  y: {dtype: T, shape: shape(x)}
  running_mean: {dtype: T, shape: shape(mean), differentiable: false}
  running_variance: {dtype: T, shape: shape(variance), differentiable: false}
conventions:
  tracked_variance:
    biased: The running variance takes in the variance that normalises the batch, as in ONNX.
    unbiased: It takes in that times n / (n - 1), for n values in a channel, as in PyTorch.
define:
  others: "[0, *range(2, rank(x))]"
  count: size(x) // size(mean)
  per_channel: with_item([1] * rank(x), 1, size(mean))
  batch_mean: reduce_mean(x, others)
  centred: x - reshape(batch_mean, per_channel)
  batch_variance: reduce_mean(square(centred), others)
  deviation: reshape(sqrt(batch_variance + epsilon), per_channel)
  factor: reshape(scale, per_channel) / deviation
  # A kernel may fold the mean into the bias, and multiply x itself by the factor.
  y: undefined_where(isinf(factor) | isinf(x * factor), centred * factor) + reshape(bias, per_channel)
  tracked: batch_variance if tracked_variance == "biased" else batch_variance * (count / (count - 1))
  # A kernel may hold 1 - momentum, as PyTorch does, and get the old values' share from that.
  kept: either(momentum, 1 - (1 - momentum))
  running_mean: mean * kept + batch_mean * (1 - momentum)
  running_variance: variance * kept + tracked * (1 - momentum)
accumulated: [batch_mean, batch_variance, deviation]
gradient:
  normalised: centred / deviation
  along: reduce_mean(dy * normalised, others, keepdims=true)
  dcentred: dy - reduce_mean(dy, others, keepdims=true) - normalised * along
  x: dcentred * factor
  scale: reduce_sum(dy * normalised, others)
  bias: reduce_sum(dy, others)
draw:
  drawn: any_shape(2, 5, 1)
  # Kernels vectorise over channels too, so half of the cases put the last length there.
  dims: one_of(drawn, [drawn[0], drawn[-1], *drawn[1:-1]])
  # One or two values normalise to constants, whatever they are.
  x: tensor(dims if prod(dims) > 2 * dims[1] else with_item(dims, 0, one_of(2, 3, 3, 4, 5)))
  scale: tensor([dims[1]])
  bias: tensor([dims[1]])
  mean: tensor([dims[1]])
  variance: magnitudes([dims[1]])
  epsilon: one_of(1e-5, 1e-3, any_float(0.01, 1))
  momentum: one_of(0.0, 0.0, 0.99, any_float(0.1, 0.9))
corners:
  squares_overflow_float16:
    x: uniform(with_item(dims, 0, dims[0] + 2), -400, 400)
  epsilon_matters:
    x: uniform(with_item(dims, 0, dims[0] + 2), -0.004, 0.004)
    epsilon: 1e-6
examples:
  - conventions: {tracked_variance: biased}
    given:
      {x: [[0], [2]], scale: [2], bias: [1], mean: [5], variance: [9], epsilon: 3, momentum: 0.25,
       dy: [[16], [0]], drunning_mean: [1], drunning_variance: [1]}
    expect: {y: [[0], [2]], running_mean: [2], running_variance: [3]}
    gradient: {x: [[6], [-6]], scale: [-8], bias: [16]}
  - conventions: {tracked_variance: unbiased}
    given: {x: [[0], [2]], scale: [2], bias: [1], mean: [5], variance: [10], epsilon: 3, momentum: 0.25}
    expect: {y: [[0], [2]], running_mean: [2], running_variance: [4]}
  - given: {x: [[1], [2]], scale: [1, 1], bias: [0], mean: [0], variance: [1]}
    breaks: one_value_per_channel
