op: softmax
doc: Normalised exponentials along one axis.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  axis: {type: int, default: -1}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
assumes:
  axis_not_empty: shape(x)[axis] > 0
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  e: exp(x - reduce_max(x, [axis], keepdims=true))
  y: e / reduce_sum(e, [axis], keepdims=true)
gradient:
  x: softmax_grad(x, dy, axis)
draw:
  x: tensor(any_shape(1, 6))
  axis: any_axis(x)
corners:
  # An online softmax meets whole tiles of -inf before any finite value.
  left_padding:
    x: left_padded(any_shape(1, 6))
    axis: -1
examples:
  - given: {x: [[0, 0], [1000, 1000]]}
    expect: {y: [[0.5, 0.5], [0.5, 0.5]]}
  - given: {x: [[88], [89]], axis: 0}
    expect: {y: [[0.26894], [0.73106]]}
  - given: {x: [0, -inf]}
    expect: {y: [1, 0]}
  - given: {x: [1, 2], axis: 1}
    breaks: axis_in_range
