op: softmax_grad
doc: The gradient of softmax, from its input x and the incoming gradient dy.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  dy: {dtype: T}
attrs:
  axis: {type: int, default: -1}
requires:
  same_shape: shape(x) == shape(dy)
  axis_in_range: -rank(x) <= axis < rank(x)
assumes:
  axis_not_empty: shape(x)[axis] > 0
outputs:
  dx:
    dtype: T
    shape: shape(x)
define:
  y: softmax(x, axis)
  centred: dy - reduce_sum(y * dy, [axis], keepdims=true)
  dx: y * centred
gradient:
  weight: reduce_sum(ddx * y, [axis], keepdims=true)
  x: softmax_grad(x, ddx * centred - weight * dy, axis)
  dy: y * (ddx - weight)
draw:
  x: tensor(any_shape(1, 6))
  dy: tensor(shape(x))
  axis: any_axis(x)
examples:
  - given: {x: [0, 0], dy: [1, 3]}
    expect: {dx: [-0.5, 0.5]}
  - given: {x: [0, 0], dy: [1]}
    breaks: same_shape
