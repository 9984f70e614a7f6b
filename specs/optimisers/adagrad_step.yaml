op: adagrad_step
doc: >-
  One step of Adagrad, with no decay of the rate or the weights. sum_square is the sum of the squared
  gradients so far, so it is never negative.
types:
  T: [floating]
inputs:
  param: {dtype: T}
  grad: {dtype: T}
  sum_square: {dtype: T}
attrs:
  lr: {type: float}
  epsilon: {type: float, default: 1e-6}
requires:
  same_shape: shape(param) == shape(grad) == shape(sum_square)
assumes:
  rates_positive: lr > 0 and epsilon > 0
outputs:
  new_param: {dtype: T, shape: shape(param)}
  new_sum_square: {dtype: T, shape: shape(param)}
conventions:
  adagrad_epsilon:
    outside_root: Epsilon is added to the root of the sum, as in ONNX and PyTorch.
    inside_root: Epsilon is added to the sum, as in Keras.
define:
  new_sum_square: sum_square + square(grad)
  root: sqrt(new_sum_square + epsilon if adagrad_epsilon == "inside_root" else new_sum_square)
  divisor: root if adagrad_epsilon == "inside_root" else root + epsilon
  update: lr * grad / divisor
  new_param: param - update
gradient:
  through_sum: dnew_sum_square + dnew_param * update / divisor / root / 2
  param: dnew_param
  grad: 2 * grad * through_sum - dnew_param * lr / divisor
  sum_square: through_sum
draw:
  param: tensor(any_shape())
  grad: tensor(shape(param))
  sum_square: magnitudes(shape(param))
  lr: one_of(0.01, 1.0, any_float(0.05, 2))
  epsilon: one_of(1e-10, 1e-3, any_float(0.1, 1))
examples:
  - conventions: {adagrad_epsilon: outside_root}
    given: {param: [10], grad: [4], sum_square: [9], lr: 4, epsilon: 3}
    expect: {new_param: [8], new_sum_square: [25]}
  - conventions: {adagrad_epsilon: inside_root}
    given: {param: [10], grad: [4], sum_square: [9], lr: 3, epsilon: 11}
    expect: {new_param: [8], new_sum_square: [25]}
  - given: {param: [1, 2], grad: [1, 2, 3], sum_square: [0, 0], lr: 0.5}
    breaks: same_shape
