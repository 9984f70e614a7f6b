op: hard_shrink
doc: >-
  x where abs(x) is above lambd, and 0 elsewhere. NaN has no right answer: ONNX gives 0 and PyTorch NaN.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  lambd: {type: float, default: 0.5}
assumes:
  lambd_not_negative: lambd >= 0
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  y: undefined_where(isnan(x), where(abs(x) > lambd, x, 0))
gradient:
  x: where(abs(x) > lambd, dy, where(abs(x) < lambd, 0, between(0, dy)))
draw:
  lambd: one_of(0.5, 1.0, 0.0, any_float(0.1, 3))
  x: tensor_with(any_shape(), [-lambd, lambd])
examples:
  - given: {x: [-2, 0.25, 1], dy: [2, 2, 2]}
    expect: {y: [-2, 0, 1]}
    gradient: {x: [2, 0, 2]}
  - given: {x: [-1, 1, 1.5], lambd: 1}
    expect: {y: [0, 0, 1.5]}
