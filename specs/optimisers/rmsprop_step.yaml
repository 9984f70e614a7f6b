op: rmsprop_step
doc: >-
  One step of RMSProp, with no momentum and no centring. mean_square is the running mean of the squared
  gradient, so it is never negative.
types:
  T: [floating]
inputs:
  param: {dtype: T}
  grad: {dtype: T}
  mean_square: {dtype: T}
attrs:
  lr: {type: float}
  decay: {type: float, default: 0.9}
  epsilon: {type: float, default: 1e-8}
requires:
  same_shape: shape(param) == shape(grad) == shape(mean_square)
assumes:
  rates_positive: lr > 0 and epsilon > 0
  decay_in_range: 0 <= decay < 1
outputs:
  new_param: {dtype: T, shape: shape(param)}
  new_mean_square: {dtype: T, shape: shape(param)}
conventions:
  rmsprop_epsilon:
    inside_root: Epsilon is added to the mean square, as in TensorFlow.
    outside_root: Epsilon is added to the root of the mean square, as in PyTorch.
define:
  new_mean_square: >-
    either(decay * mean_square + (1 - decay) * square(grad),
    mean_square + (1 - decay) * (square(grad) - mean_square))
  root: sqrt(new_mean_square + epsilon if rmsprop_epsilon == "inside_root" else new_mean_square)
  divisor: root if rmsprop_epsilon == "inside_root" else root + epsilon
  update: lr * grad / divisor
  new_param: param - update
gradient:
  through_mean_square: dnew_mean_square + dnew_param * update / divisor / root / 2
  param: dnew_param
  grad: 2 * (1 - decay) * grad * through_mean_square - dnew_param * lr / divisor
  mean_square: decay * through_mean_square
draw:
  param: tensor(any_shape())
  grad: tensor(shape(param))
  mean_square: magnitudes(shape(param))
  lr: one_of(0.01, 1.0, any_float(0.05, 2))
  decay: one_of(0.5, 0.99, any_float(0.1, 0.95))
  epsilon: one_of(1e-10, 1e-3, any_float(0.1, 1))
examples:
  - conventions: {rmsprop_epsilon: inside_root}
    given: {param: [10], grad: [4], mean_square: [2], lr: 7, decay: 0.5, epsilon: 7}
    expect: {new_param: [3], new_mean_square: [9]}
  - conventions: {rmsprop_epsilon: outside_root}
    given: {param: [10], grad: [4], mean_square: [2], lr: 5, decay: 0.5, epsilon: 7}
    expect: {new_param: [8], new_mean_square: [9]}
  - given: {param: [1, 2], grad: [1, 2, 3], mean_square: [0, 0], lr: 0.5}
    breaks: same_shape
