op: kl_divergence
doc: >-
  target * (log(target) - log_probability) for each pair of elements, which is 0 where the target is 0; or the
  sum or the mean of them all. `batchmean` divides the sum by the size of the first axis.
types:
  T: [floating]
inputs:
  log_probability: {dtype: T}
  target: {dtype: T}
attrs:
  reduction: {type: str, choices: [mean, sum, none, batchmean], default: mean}
requires:
  same_shape: shape(log_probability) == shape(target)
assumes:
  target_in_range: all_within(target, 0, 1)
  mean_not_empty: reduction in ["sum", "none"] or size(target) > 0
  has_batch: reduction != "batchmean" or rank(target) > 0
outputs:
  y:
    dtype: T
    shape: shape(target) if reduction == "none" else []
define:
  log_target: log(where(target > 0, target, 1))
  losses: either(target * (log_target - log_probability), target * log_target - target * log_probability)
  y: >-
    losses if reduction == "none" else
    reduce_sum(losses, range(rank(target))) if reduction == "sum" else
    reduce_mean(losses, range(rank(target))) if reduction == "mean" else
    reduce_sum(losses, range(rank(target))) / shape(target)[0]
gradient:
  dlosses: dy / size(target) if reduction == "mean" else dy / shape(target)[0] if reduction == "batchmean" else dy
  log_probability: -target * dlosses
  target: dlosses * log(target) + dlosses * target / target - dlosses * log_probability
draw:
  log_probability: tensor(any_shape(), high=0)
  target: probabilities(shape(log_probability), margin=one_of(0, 1e-10, 1e-10, 1e-10, 1e-10, 1e-10))
examples:
  - given: {log_probability: [-1, -2], target: [1, 0.5], reduction: none, dy: [1, 2]}
    expect: {y: [1, 0.653426]}
    gradient: {log_probability: [-1, -1], target: [2, 4.613706]}
  - given: {log_probability: [[-3, -2], [-1, -5]], target: [[1, 0], [0, 1]], reduction: batchmean}
    expect: {y: 4}
  - given: {log_probability: [-3, -2], target: [1, 0]}
    expect: {y: 1.5}
  - given: {log_probability: [-1, -1], target: [1, 0, 0]}
    breaks: same_shape
