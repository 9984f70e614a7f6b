op: quick_gelu
doc: x * sigmoid(alpha * x), which with the default alpha approximates gelu. It is ONNX's Swish.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  alpha: {type: float, default: 1.702, optional: true}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  z: alpha * x
  share: sigmoid(z)
  y: x * share
gradient:
  # Beyond 40, share rounds to 1 in every dtype, and z would scale up the allowance for cancelling.
  rest: where(z > 40, exp(-z), 1 - share)
  x: dy * share * (1 + z * rest)
draw:
  alpha: one_of(1.0, 0.5, any_float(0.25, 3))
examples:
  - given: {x: [0, 1, -1], dy: [2, 2, 2]}
    expect: {y: [0, 0.845796, -0.154204]}
    gradient: {x: [1, 2.13556, -0.13556]}
  - given: {x: [2], alpha: 0.5}
    expect: {y: [1.46212]}
