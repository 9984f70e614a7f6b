op: thresholded_relu
doc: "x where it is above alpha, and 0 elsewhere. NaN has no right answer: ONNX gives 0 and PyTorch NaN."
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  alpha: {type: float, default: 1}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  y: undefined_where(isnan(x), where(x > alpha, x, 0))
gradient:
  x: where(x > alpha, dy, where(x < alpha, 0, between(0, dy)))
draw:
  alpha: one_of(0.0, 0.5, 3.0, -1.0, any_float(0.1, 2))
  x: tensor_with(any_shape(), [alpha])
examples:
  - given: {x: [-2, 0.5, 1.5], dy: [2, 2, 2]}
    expect: {y: [0, 0, 1.5]}
    gradient: {x: [0, 0, 2]}
  - given: {x: [2, 3], alpha: 2}
    expect: {y: [0, 3]}
