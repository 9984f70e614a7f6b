op: adamw_step
doc: >-
  One step of Adam with decoupled weight decay: the parameter first shrinks by lr * weight_decay of itself, and
  the moments do not see that. Steps count from 1.
types:
  T: [floating]
inputs:
  param: {dtype: T}
  grad: {dtype: T}
  m: {dtype: T}
  v: {dtype: T}
attrs:
  lr: {type: float}
  beta1: {type: float, default: 0.9}
  beta2: {type: float, default: 0.999}
  epsilon: {type: float, default: 1e-8}
  step: {type: int, default: 1}
  weight_decay: {type: float, default: 0.01}
requires:
  same_shape: shape(param) == shape(grad) == shape(m) == shape(v)
assumes:
  rates_positive: lr > 0 and epsilon > 0 and weight_decay >= 0
  betas_in_range: 0 <= beta1 < 1 and 0 <= beta2 < 1
  step_positive: step >= 1
outputs:
  new_param: {dtype: T, shape: shape(param)}
  new_m: {dtype: T, shape: shape(param)}
  new_v: {dtype: T, shape: shape(param)}
conventions:
  adam_epsilon:
    uncorrected: Epsilon is added to the root of v before bias correction, as in ONNX and TensorFlow.
    corrected: Epsilon is added to the root of v after bias correction, as in PyTorch.
define:
  kept: 1 - lr * weight_decay
  stepped: adam_step(param * kept, grad, m, v, lr, beta1, beta2, epsilon, step)
  # A kernel may subtract the decay instead, which makes NaN of an infinite parameter.
  new_param: undefined_where(isinf(param), stepped[0])
  new_m: stepped[1]
  new_v: stepped[2]
gradient:
  correction: sqrt(1 - beta2 ** step)
  rate: lr * correction / (1 - beta1 ** step)
  root: sqrt(new_v)
  divisor: root + (epsilon * correction if adam_epsilon == "corrected" else epsilon)
  update: rate * new_m / divisor
  through_m: dnew_m - dnew_param * rate / divisor
  through_v: dnew_v + dnew_param * update / divisor / root / 2
  param: dnew_param * kept
  grad: (1 - beta1) * through_m + 2 * (1 - beta2) * grad * through_v
  m: beta1 * through_m
  v: beta2 * through_v
draw:
  param: tensor(any_shape())
  grad: tensor(shape(param))
  m: tensor(shape(param))
  v: magnitudes(shape(param))
  lr: one_of(0.001, 1.0, any_float(0.05, 2))
  beta1: one_of(0.0, 0.5, 0.9, any_float(0.1, 0.95))
  beta2: one_of(0.5, 0.99, any_float(0.1, 0.95))
  epsilon: one_of(1e-7, 1e-3, any_float(0.1, 1))
  step: one_of(2, 3, 10, 1000)
  weight_decay: one_of(0.0, 0.1, any_float(0.05, 0.4))
corners:
  # With beta2 near 1, the bias correction still matters after thousands of steps.
  late_step:
    beta2: 0.9999
    step: one_of(5000, 40000)
examples:
  - conventions: {adam_epsilon: corrected}
    given: {param: [16], grad: [4], m: [0], v: [0], lr: 3, beta1: 0.5, beta2: 0.75, epsilon: 2, weight_decay: 0.125}
    expect: {new_param: [8], new_m: [2], new_v: [4]}
  - given: {param: [1, 2], grad: [1, 2], m: [0, 0], v: [0, 0, 0], lr: 0.5}
    breaks: same_shape
