op: group_norm
doc: >-
  Splits the channels, on axis 1, into num_groups runs of equal length. Each run of each sample is normalised
  with its own mean and biased variance, and then each channel is scaled and shifted. A NaN makes its whole
  group NaN.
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
  by_group: "[shape(x)[0], num_groups, prod(shape(x)[1:]) // num_groups]"
  per_channel: with_item([1] * rank(x), 1, size(scale))
  groups: reshape(x, by_group)
  centred: groups - reduce_mean(groups, [2], keepdims=true)
  deviation: sqrt(reduce_mean(square(centred), [2], keepdims=true) + epsilon)
  normalised: centred / deviation
  y: reshape(normalised, shape(x)) * reshape(scale, per_channel) + reshape(bias, per_channel)
gradient:
  others: "[0, *range(2, rank(x))]"
  dnormalised: reshape(dy * reshape(scale, per_channel), by_group)
  along: reduce_mean(dnormalised * normalised, [2], keepdims=true)
  dcentred: dnormalised - reduce_mean(dnormalised, [2], keepdims=true) - normalised * along
  x: reshape(dcentred / deviation, shape(x))
  scale: reduce_sum(dy * reshape(normalised, shape(x)), others)
  bias: reduce_sum(dy, others)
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
examples:
  - given: {x: [[1, 3, 10, 0]], scale: [1, 2, 3, 4], bias: [0, 0, 0, 10], num_groups: 2, epsilon: 0}
    expect: {y: [[-1, 2, 3, 6]]}
  - given: {x: [[[0], [2]]], scale: [1, 1], bias: [0, 0], num_groups: 1, epsilon: 3, dy: [[[16], [0]]]}
    expect: {y: [[[-0.5], [0.5]]]}
    gradient: {x: [[[3], [-3]]], scale: [-8, 0], bias: [16, 0]}
  - given: {x: [[1, 2, 3]], scale: [1, 1, 1], bias: [0, 0, 0], num_groups: 2}
    breaks: groups_divide_channels
