op: huber_loss
doc: >-
  Half the squared difference of each pair of elements, continued as a straight line where the difference is
  past delta; or the sum or the mean of them all.
types:
  T: [floating]
inputs:
  prediction: {dtype: T}
  target: {dtype: T}
attrs:
  delta: {type: float, default: 1}
  reduction: {type: str, choices: [mean, sum, none], default: mean}
requires:
  same_shape: shape(prediction) == shape(target)
assumes:
  delta_positive: delta > 0
  mean_not_empty: reduction != "mean" or size(target) > 0
outputs:
  y:
    dtype: T
    shape: shape(target) if reduction == "none" else []
define:
  gap: abs(prediction - target)
  losses: where(gap <= delta, 0.5 * square(gap), delta * (gap - 0.5 * delta))
  y: >-
    losses if reduction == "none" else
    reduce_sum(losses, range(rank(target))) if reduction == "sum" else
    reduce_mean(losses, range(rank(target)))
gradient:
  dlosses: dy / size(target) if reduction == "mean" else dy
  slope: minimum(maximum(prediction - target, -delta), delta)
  prediction: slope * dlosses
  target: -slope * dlosses
draw:
  prediction: tensor(any_shape())
  target: tensor(shape(prediction))
  delta: one_of(0.5, 2.0, any_float(0.1, 4))
examples:
  - given: {prediction: [1, 5], target: [1.5, 2], reduction: none, dy: [2, 3]}
    expect: {y: [0.125, 2.5]}
    gradient: {prediction: [-1, 3], target: [1, -3]}
  - given: {prediction: [1, 7], target: [2, 2], delta: 2}
    expect: {y: 4.25}
  - given: {prediction: [1, 5], target: [2, 2, 2]}
    breaks: same_shape
