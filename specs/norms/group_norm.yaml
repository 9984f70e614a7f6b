op: group_norm
doc: >-
  Splits the channels, on axis 1, into num_groups runs of equal length. Each run of each sample is normalised
  with its own mean and biased variance, and then each channel is scaled and shifted. A NaN makes its whole
  group NaN. A kernel may fold the statistics and the parameters into one factor and one offset, so there is
  no right answer where x times that factor overflows.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  scale: {dtype: T}
  bias: {dtype: T}
attrs:
  num_groups: {type: int}
  epsilon: {type: float, default: 1e-5}
requires:
  has_channels: rank(x) >= 2
  groups_positive: num_groups > 0
  groups_divide_channels: shape(x)[1] % num_groups == 0
  one_value_per_channel: shape(scale) == [shape(x)[1]] and shape(bias) == [shape(x)[1]]
assumes:
  epsilon_not_negative: epsilon >= 0
  group_not_empty: min(shape(x)[1:]) > 0
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  # The samples, the groups, the channels of a group, and the elements of a channel.
  by_group: "[shape(x)[0], num_groups, size(scale) // num_groups, prod(shape(x)[2:])]"
  per_channel: "[*by_group[1:3], 1]"
  groups: reshape(x, by_group)
  mean: reduce_mean(groups, [2, 3], keepdims=true)
  centred: groups - mean
  spread: reduce_mean(square(centred), [2, 3], keepdims=true) + epsilon
  deviation: sqrt(spread)
  factor: reshape(scale, per_channel) / deviation
  scaled: undefined_where(isinf(factor) | isinf(groups * factor), centred * factor)
  y: reshape(scaled + reshape(bias, per_channel), shape(x))
accumulated: [mean, spread, deviation]
gradient:
  dgroups: reshape(dy, by_group)
  dnormalised: dgroups * reshape(scale, per_channel)
  direct: (dnormalised - reduce_mean(dnormalised, [2, 3], keepdims=true)) / sqrt(spread)
  slope: reduce_mean(dnormalised * centred, [2, 3], keepdims=true) / spread / sqrt(spread)
  x: reshape(direct - slope * centred, shape(x))
  scale: reshape(reduce_sum(dgroups * centred / sqrt(spread), [0, 3]), shape(scale))
  bias: reshape(reduce_sum(dgroups, [0, 3]), shape(bias))
draw:
  drawn: any_shape(2, 5)
  # Most cases need several groups of several channels, and real models have 32 groups.
  channels: drawn[1] * (one_of(2, 3, 4, 6, 32) if prod(drawn) < 200 else one_of(1, 2))
  x: tensor(with_item(drawn, 1, channels))
  # A group of one or two elements normalises to constants, whatever it holds.
  divisors: >-
    [count for count in [2, 3, 4, 17, 32, max(channels, 1)]
    if channels % count == 0 and prod(shape(x)[1:]) > 2 * count]
  num_groups: one_of(1, *divisors, *divisors)
  scale: tensor([channels])
  bias: tensor([channels])
  epsilon: one_of(1e-12, 1e-6, 1e-5, any_float(0.01, 1))
corners:
  squares_overflow_float16:
    x: uniform(with_item(drawn, 1, channels), -1000, 1000)
  epsilon_matters:
    x: uniform(with_item(drawn, 1, channels), -0.004, 0.004)
    epsilon: 1e-6
examples:
  - given: {x: [[1, 3, 10, 0]], scale: [1, 2, 3, 4], bias: [0, 0, 0, 10], num_groups: 2, epsilon: 0}
    expect: {y: [[-1, 2, 3, 6]]}
  - given: {x: [[[0], [2]]], scale: [1, 1], bias: [0, 0], num_groups: 1, epsilon: 3, dy: [[[16], [0]]]}
    expect: {y: [[[-0.5], [0.5]]]}
    gradient: {x: [[[3], [-3]]], scale: [-8, 0], bias: [16, 0]}
  - given: {x: [[1, 2, 3]], scale: [1, 1, 1], bias: [0, 0, 0], num_groups: 2}
    breaks: groups_divide_channels
