op: softmax_cross_entropy
doc: >-
  The nll_loss of the log_softmax of logits along axis 1, which must stay finite for large logits. A logit of
  minus infinity rules its class out.
types:
  T: [floating]
inputs:
  logits: {dtype: T}
  labels: {dtype: int64}
attrs:
  reduction: {type: str, choices: [mean, sum, none], default: mean}
requires:
  has_classes: rank(logits) >= 2
  one_label_per_sample: shape(labels) == [shape(logits)[0], *shape(logits)[2:]]
  labels_below_classes: all_within(labels, -inf, shape(logits)[1] - 1)
assumes:
  labels_not_negative: all_within(labels, 0, inf)
  classes_not_empty: shape(logits)[1] > 0
  mean_not_empty: reduction != "mean" or size(labels) > 0
outputs:
  y:
    dtype: T
    shape: shape(labels) if reduction == "none" else []
define:
  log_probabilities: log_softmax(logits, 1)
  losses: >-
    either(nll_loss(log_probabilities, labels, "none"),
    reduce_logsumexp(logits, [1]) + nll_loss(logits, labels, "none"))
  y: >-
    losses if reduction == "none" else
    reduce_sum(losses, range(rank(labels))) if reduction == "sum" else
    reduce_mean(losses, range(rank(labels)))
gradient:
  dlosses: dy / size(labels) if reduction == "mean" else dy
  each: broadcast_to(dlosses, shape(labels))
  at_label: accumulate(each, at_labels(positions(logits), labels), shape(logits))
  logits: exp(log_probabilities) * reshape(each, with_item(shape(logits), 1, 1)) - at_label
draw:
  drawn: one_of(any_shape(2, 2), any_shape(2, 6))
  logits: tensor(with_item(drawn, 1, max(drawn[1], one_of(1, 2, 2, 3))))
  labels: integers([drawn[0], *drawn[2:]], 0, shape(logits)[1] - 1)
examples:
  - given: {logits: [[0, 0], [1000, 0]], labels: [0, 1], reduction: none, dy: [2, 3]}
    expect: {y: [0.69315, 1000]}
    gradient: {logits: [[-1, 1], [3, -3]]}
  - given: {logits: [[1, 2, -inf], [0, 0, 0]], labels: [1, 2]}
    expect: {y: 0.70594}
  - given: {logits: [[0, 0]], labels: [0, 1]}
    breaks: one_label_per_sample
