op: binary_cross_entropy
doc: >-
  The cross-entropy of each probability against a target from 0 to 1, or the sum or the mean of them all.
  Every library guards the logarithms in its own way, so probabilities within 1e-10 of 0 or 1 are left open.
types:
  T: [floating]
inputs:
  probability: {dtype: T}
  target: {dtype: T}
attrs:
  reduction: {type: str, choices: [mean, sum, none], default: mean}
requires:
  same_shape: shape(probability) == shape(target)
assumes:
  probability_clear_of_ends: >-
    size(probability) == 0 or all_within(probability, 0, 1)
    and min(values(probability)) >= 1e-10 and max(values(probability)) <= 1 - 1e-10
  target_in_range: all_within(target, 0, 1)
  mean_not_empty: reduction != "mean" or size(target) > 0
outputs:
  y:
    dtype: T
    shape: shape(target) if reduction == "none" else []
define:
  log_yes: log(probability)
  log_no: log(1 - probability)
  losses: -(target * log_yes + (1 - target) * log_no)
  y: >-
    losses if reduction == "none" else
    reduce_sum(losses, range(rank(target))) if reduction == "sum" else
    reduce_mean(losses, range(rank(target)))
gradient:
  dlosses: dy / size(target) if reduction == "mean" else dy
  by_terms: ((1 - target) / (1 - probability) - target / probability) * dlosses
  # Over one denominator, a product on the way may be subnormal in float16.
  probability: >-
    by_terms if dtype(target) != "float16"
    else either(by_terms, (probability - target) * dlosses / ((1 - probability) * probability))
  target: (log_no - log_yes) * dlosses
draw:
  probability: probabilities(any_shape(), margin=1e-10)
  target: probabilities(shape(probability))
examples:
  - given: {probability: [0.5, 0.25], target: [1, 0], reduction: none, dy: [1, 3]}
    expect: {y: [0.69315, 0.28768]}
    gradient: {probability: [-2, 4], target: [0, 3.29584]}
  - given: {probability: [0.5, 0.25], target: [0.5, 1]}
    expect: {y: 1.03972}
  - given: {probability: [0.5, 0.5], target: [1, 1, 1]}
    breaks: same_shape
