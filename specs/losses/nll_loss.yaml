op: nll_loss
doc: >-
  The negated log-probability of each sample's label, or the sum or the mean of them all. Classes run along
  axis 1, and the other classes' values do not matter, even if they are infinite or NaN. A negative label is
  left open, since some libraries take it to mean that the sample is ignored.
types:
  T: [floating]
inputs:
  log_probabilities: {dtype: T}
  labels: {dtype: int64}
attrs:
  reduction: {type: str, choices: [mean, sum, none], default: mean}
requires:
  has_classes: rank(log_probabilities) >= 2
  one_label_per_sample: shape(labels) == [shape(log_probabilities)[0], *shape(log_probabilities)[2:]]
  labels_below_classes: all_within(labels, -inf, shape(log_probabilities)[1] - 1)
assumes:
  labels_not_negative: all_within(labels, 0, inf)
  classes_not_empty: shape(log_probabilities)[1] > 0
  mean_not_empty: reduction != "mean" or size(labels) > 0
outputs:
  y:
    dtype: T
    shape: shape(labels) if reduction == "none" else []
define:
  losses: -at_labels(log_probabilities, labels)
  y: >-
    losses if reduction == "none" else
    reduce_sum(losses, range(rank(labels))) if reduction == "sum" else
    reduce_mean(losses, range(rank(labels)))
gradient:
  dlosses: dy / size(labels) if reduction == "mean" else dy
  read: at_labels(positions(log_probabilities), labels)
  log_probabilities: accumulate(broadcast_to(-dlosses, shape(labels)), read, shape(log_probabilities))
draw:
  drawn: one_of(any_shape(2, 2), any_shape(2, 6))
  log_probabilities: tensor(drawn)
  labels: integers([drawn[0], *drawn[2:]], 0, shape(log_probabilities)[1] - 1)
examples:
  - given: {log_probabilities: [[-1, -2], [-4, -8]], labels: [1, 0], dy: 4}
    expect: {y: 3}
    gradient: {log_probabilities: [[0, -2], [-2, 0]]}
  - given: {log_probabilities: [[[-1, -inf], [-inf, -8]]], labels: [[0, 1]], reduction: none}
    expect: {y: [[1, 8]]}
  - given: {log_probabilities: [[-1, -2]], labels: [2]}
    breaks: labels_below_classes
