op: bce_with_logits
doc: >-
  The binary_cross_entropy of sigmoid(logits), which must stay finite for large logits. An infinite logit has
  no right answer.
types:
  T: [floating]
inputs:
  logits: {dtype: T}
  target: {dtype: T}
attrs:
  reduction: {type: str, choices: [mean, sum, none], default: mean}
requires:
  same_shape: shape(logits) == shape(target)
assumes:
  target_in_range: all_within(target, 0, 1)
  mean_not_empty: reduction != "mean" or size(target) > 0
outputs:
  y:
    dtype: T
    shape: shape(target) if reduction == "none" else []
define:
  if_no: softplus(logits)
  if_yes: softplus(-logits)
  losses: either(if_no - target * logits, if_yes + (1 - target) * logits)
  y: >-
    losses if reduction == "none" else
    reduce_sum(losses, range(rank(target))) if reduction == "sum" else
    reduce_mean(losses, range(rank(target)))
gradient:
  dlosses: dy / size(target) if reduction == "mean" else dy
  logits: either(sigmoid(logits) - target, 1 - target - sigmoid(-logits)) * dlosses
  target: either(-logits, if_yes - if_no) * dlosses
draw:
  logits: tensor(any_shape())
  target: probabilities(shape(logits))
examples:
  - given: {logits: [0, 1000, -1000], target: [1, 0, 0.5], reduction: none, dy: [2, 1, 1]}
    expect: {y: [0.69315, 1000, 500]}
    gradient: {logits: [-1, 1, -0.5], target: [0, -1000, 1000]}
  - given: {logits: [1, -1], target: [1, 1]}
    expect: {y: 0.81326}
  - given: {logits: [0, 0], target: [1, 1, 1]}
    breaks: same_shape
