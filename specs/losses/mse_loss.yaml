op: mse_loss
doc: The squared difference of each pair of elements, or the sum or the mean of them all.
types:
  T: [floating]
inputs:
  prediction: {dtype: T}
  target: {dtype: T}
attrs:
  reduction: {type: str, choices: [mean, sum, none], default: mean}
requires:
  same_shape: shape(prediction) == shape(target)
assumes:
  mean_not_empty: reduction != "mean" or size(target) > 0
outputs:
  y:
    dtype: T
    shape: shape(target) if reduction == "none" else []
define:
  losses: square(prediction - target)
  y: >-
    losses if reduction == "none" else
    reduce_sum(losses, range(rank(target))) if reduction == "sum" else
    reduce_mean(losses, range(rank(target)))
gradient:
  dlosses: dy / size(target) if reduction == "mean" else dy
  prediction: 2 * (prediction - target) * dlosses
  target: 2 * (target - prediction) * dlosses
draw:
  prediction: tensor(any_shape())
  target: tensor(shape(prediction))
examples:
  - given: {prediction: [1, 5], target: [2, 2], dy: 3}
    expect: {y: 5}
    gradient: {prediction: [-3, 9], target: [3, -9]}
  - given: {prediction: [1, 5], target: [2, 2], reduction: sum}
    expect: {y: 10}
  - given: {prediction: [1, 5], target: [2, 2], reduction: none}
    expect: {y: [1, 9]}
  - given: {prediction: [1, 5], target: [2, 2, 2]}
    breaks: same_shape
