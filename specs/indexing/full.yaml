op: full
doc: A tensor of this shape with `fill_value` throughout. This is ONNX's ConstantOfShape.
types:
  T: [floating, integer, bool]
inputs:
  fill_value: {dtype: T}
attrs:
  shape: {type: ints}
requires:
  sizes_not_negative: all(size >= 0 for size in shape)
assumes:
  # Some libraries broadcast a larger one.
  is_scalar: rank(fill_value) == 0
outputs:
  y:
    dtype: T
    shape: shape
define:
  y: broadcast_to(fill_value, shape)
gradient:
  fill_value: dy
draw:
  fill_value: tensor([])
  shape: any_shape()
examples:
  - given: {fill_value: 7, shape: [2, 1], dy: [[1], [2]]}
    expect: {y: [[7], [7]]}
    gradient: {fill_value: 3}
  - given: {fill_value: 7, shape: [-1]}
    breaks: sizes_not_negative
