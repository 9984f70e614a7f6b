op: sgd_momentum_step
doc: >-
  One step of gradient descent with momentum. The velocity sums gradients, and the learning rate applies only
  to the update. With nesterov, the update looks one step ahead.
types:
  T: [floating]
inputs:
  param: {dtype: T}
  grad: {dtype: T}
  velocity: {dtype: T}
attrs:
  lr: {type: float}
  momentum: {type: float, default: 0.9}
  nesterov: {type: bool, default: false}
requires:
  same_shape: shape(param) == shape(grad) == shape(velocity)
assumes:
  lr_positive: lr > 0
  momentum_in_range: 0 < momentum < 1
outputs:
  new_param: {dtype: T, shape: shape(param)}
  new_velocity: {dtype: T, shape: shape(param)}
define:
  new_velocity: momentum * velocity + grad
  new_param: param - lr * (grad + momentum * new_velocity if nesterov else new_velocity)
gradient:
  ddirection: -lr * dnew_param
  through_velocity: dnew_velocity + (momentum * ddirection if nesterov else ddirection)
  param: dnew_param
  grad: through_velocity + ddirection if nesterov else through_velocity
  velocity: momentum * through_velocity
draw:
  param: tensor(any_shape())
  grad: tensor(shape(param))
  velocity: tensor(shape(param))
  lr: one_of(0.01, 1.0, any_float(0.05, 2))
  momentum: one_of(0.5, 0.99, any_float(0.1, 0.95))
examples:
  - given:
      {param: [10], grad: [2], velocity: [4], lr: 0.5, momentum: 0.5, dnew_param: [4], dnew_velocity: [8]}
    expect: {new_param: [8], new_velocity: [4]}
    gradient: {param: [4], grad: [6], velocity: [3]}
  - given: {param: [10], grad: [2], velocity: [8], lr: 0.5, momentum: 0.5, nesterov: true}
    expect: {new_param: [7.5], new_velocity: [6]}
  - given: {param: [1, 2], grad: [1, 2, 3], velocity: [0, 0], lr: 0.5}
    breaks: same_shape
