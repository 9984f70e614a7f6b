op: softmax_cross_entropy
doc: >-
  The nll_loss of the log_softmax of logits along axis 1, which must stay finite for large logits. A logit of
  minus infinity rules its class out. `weight` and `ignore_index` are those of nll_loss.
types:
  T: [floating]
inputs:
  logits: {dtype: T}
  labels: {dtype: int64}
  weight: {dtype: T, optional: true}
attrs:
  reduction: {type: str, choices: [mean, sum, none], default: mean}
  ignore_index: {type: int, optional: true}
requires:
  has_classes: rank(logits) >= 2
  one_label_per_sample: shape(labels) == [shape(logits)[0], *shape(logits)[2:]]
  labels_below_classes: all_within(labels, -inf, shape(logits)[1] - 1, ignore_index)
  one_weight_per_class: not given(weight) or shape(weight) == [shape(logits)[1]]
assumes:
  labels_not_negative: all_within(labels, 0, inf, ignore_index)
  classes_not_empty: shape(logits)[1] > 0
  mean_not_empty: reduction != "mean" or size(labels) > 0
outputs:
  y:
    dtype: T
    shape: shape(labels) if reduction == "none" else []
define:
  log_probabilities: either(log_softmax(logits, 1), logits - reduce_logsumexp(logits, [1], keepdims=true))
  y: nll_loss(log_probabilities, labels, reduction=reduction, weight=weight, ignore_index=ignore_index)
gradient:
  weights: >-
    label_weights(logits, labels, weight, ignore_index) if given(weight) or given(ignore_index) else none
  dlosses: loss_cotangents(dy, labels, reduction, weights)
  at_label: accumulate(dlosses, at_labels(positions(logits), labels, ignore_index), shape(logits))
  spread: reshape(dlosses, with_item(shape(logits), 1, 1))
  peak: reduce_max(logits, [1], keepdims=true)
  shifted: logits - peak
  excess: log(reduce_sum(exp(shifted), [1], keepdims=true))
  # Fused kernels take exp(logits - logsumexp). Rounding that at worst loses the excess or doubles it.
  rounded_excess: minimum(maximum(peak + excess - peak, 0), 2 * excess)
  product: exp(shifted - rounded_excess) * spread
  # A kernel may skip an ignored sample, or multiply its NaN by zero.
  logits: undefined_where(isnan(product) & (spread == 0), product - at_label)
draw:
  drawn: one_of(any_shape(2, 2), any_shape(2, 6))
  logits: tensor(with_item(drawn, 1, max(drawn[1], one_of(1, 2, 2, 3))))
  ignore_index: one_of(-100, 255, shape(logits)[1] - 1, -2, -1, 0, 1, 2, 3)
  labels: any_labels([drawn[0], *drawn[2:]], shape(logits)[1], ignore_index)
  weight: tensor([shape(logits)[1]], 0, 8)
corners:
  # An online softmax meets whole tiles of -inf before any finite value.
  left_padding:
    drawn: any_shape(2, 2)
    logits: left_padded(drawn)
    labels: integers(drawn[:1], drawn[1] - 1, drawn[1] - 1)
examples:
  - given: {logits: [[0, 0], [1000, 0]], labels: [0, 1], reduction: none, dy: [2, 3]}
    expect: {y: [0.69315, 1000]}
    gradient: {logits: [[-1, 1], [3, -3]]}
  - given: {logits: [[1, 2, -inf], [0, 0, 0]], labels: [1, 2]}
    expect: {y: 0.70594}
  - given:
      {logits: [[0, 0], [1000, 0], [5, 7]], labels: [0, 1, 2], weight: [3, 1], ignore_index: 2, dy: 8}
    expect: {y: 250.52}
    gradient: {logits: [[-3, 3], [2, -2], [0, 0]]}
  - given: {logits: [[0, 0]], labels: [0, 1]}
    breaks: one_label_per_sample
