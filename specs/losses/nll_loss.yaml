op: nll_loss
doc: >-
  The negated log-probability of each sample's label, or the sum or the mean of them all. Classes run along
  axis 1, and the other classes' values do not matter, even if they are infinite or NaN. A negative label is
  left open, since some libraries take it to mean that the sample is ignored. With `weight`, each
  loss is multiplied by its class's weight, and the mean divides by the sum of those weights. A sample whose
  label is `ignore_index`, which need not be a class, has a loss of zero and does not count in the mean. A mean
  over a total weight of zero has no right answer.
types:
  T: [floating]
inputs:
  log_probabilities: {dtype: T}
  labels: {dtype: int64}
  weight: {dtype: T, optional: true}
attrs:
  reduction: {type: str, choices: [mean, sum, none], default: mean}
  ignore_index: {type: int, optional: true}
requires:
  has_classes: rank(log_probabilities) >= 2
  one_label_per_sample: shape(labels) == [shape(log_probabilities)[0], *shape(log_probabilities)[2:]]
  labels_below_classes: all_within(labels, -inf, shape(log_probabilities)[1] - 1, ignore_index)
  one_weight_per_class: not given(weight) or shape(weight) == [shape(log_probabilities)[1]]
assumes:
  labels_not_negative: all_within(labels, 0, inf, ignore_index)
  classes_not_empty: shape(log_probabilities)[1] > 0
  mean_not_empty: reduction != "mean" or size(labels) > 0
outputs:
  y:
    dtype: T
    shape: shape(labels) if reduction == "none" else []
define:
  read: at_labels(log_probabilities, labels, ignore_index)
  weights: label_weights(log_probabilities, labels, weight, ignore_index)
  losses: -read * weights if given(weight) else -read
  axes: range(rank(labels))
  y: >-
    losses if reduction == "none" else
    reduce_sum(losses, axes) if reduction == "sum" else
    reduce_mean(losses, axes) if not (given(weight) or given(ignore_index)) else
    undefined_where(reduce_sum(weights, axes) == 0, reduce_sum(losses, axes) / reduce_sum(weights, axes))
gradient:
  dlosses: loss_cotangents(dy, labels, reduction, weights if given(weight) or given(ignore_index) else none)
  places: at_labels(positions(log_probabilities), labels, ignore_index)
  log_probabilities: accumulate(-dlosses, places, shape(log_probabilities))
draw:
  drawn: one_of(any_shape(2, 2), any_shape(2, 6))
  log_probabilities: tensor(drawn)
  ignore_index: one_of(-100, 255, shape(log_probabilities)[1] - 1, -2, -1, 0, 1, 2, 3)
  labels: any_labels([drawn[0], *drawn[2:]], shape(log_probabilities)[1], ignore_index)
  weight: tensor([shape(log_probabilities)[1]], 0, 8)
examples:
  - given: {log_probabilities: [[-1, -2], [-4, -8]], labels: [1, 0], dy: 4}
    expect: {y: 3}
    gradient: {log_probabilities: [[0, -2], [-2, 0]]}
  - given: {log_probabilities: [[[-1, -inf], [-inf, -8]]], labels: [[0, 1]], reduction: none}
    expect: {y: [[1, 8]]}
  - given:
      {log_probabilities: [[-1, -2], [-6, -8], [nan, 0]], labels: [1, 0, -100], weight: [1, 3], ignore_index: -100, dy: 4}
    expect: {y: 3}
    gradient: {log_probabilities: [[0, -3], [-1, 0], [0, 0]]}
  - given: {log_probabilities: [[-1, -2], [-4, -8]], labels: [1, 0], ignore_index: 0, reduction: none}
    expect: {y: [2, 0]}
  - given: {log_probabilities: [[-1, -2]], labels: [2]}
    breaks: labels_below_classes
