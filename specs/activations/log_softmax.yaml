op: log_softmax
doc: The logarithm of softmax along one axis, finite even where softmax underflows.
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
  shifted: x - reduce_max(x, [axis], keepdims=true)
  y: shifted - log(reduce_sum(exp(shifted), [axis], keepdims=true))
gradient:
  x: dy - exp(y) * reduce_sum(dy, [axis], keepdims=true)
draw:
  x: tensor(any_shape(1, 6))
  axis: any_axis(x)
corners:
  # An online softmax meets whole tiles of -inf before any finite value.
  left_padding:
    x: left_padded(any_shape(1, 6))
    axis: -1
examples:
  - given: {x: [[0, 0], [1000, 0]], dy: [[1, 0], [1, 2]]}
    expect: {y: [[-0.693147, -0.693147], [0, -1000]]}
    gradient: {x: [[0.5, -0.5], [-2, 2]]}
  - given: {x: [[0], [-inf]], axis: 0}
    expect: {y: [[0], [-inf]]}
  - given: {x: [1, 2], axis: 1}
    breaks: axis_in_range
