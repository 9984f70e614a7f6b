op: bias_add
doc: Adds a vector along one axis.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
  bias: {dtype: T}
attrs:
  axis: {type: int, default: -1}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
  one_bias_per_index: shape(bias) == [shape(x)[axis]]
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  y: x + reshape(bias, with_item([1] * rank(x), axis, size(bias)))
gradient:
  x: dy
  bias: reduce_sum(dy, [other for other in range(rank(x)) if other != axis % rank(x)])
draw:
  x: tensor(any_shape(1, 6))
  axis: one_of(any_axis(x), any_axis(x), min(1, rank(x) - 1))
  bias: tensor([shape(x)[axis]])
examples:
  - given: {x: [[1, 2], [3, 4]], bias: [10, 20], dy: [[1, 2], [3, 4]]}
    expect: {y: [[11, 22], [13, 24]]}
    gradient: {x: [[1, 2], [3, 4]], bias: [4, 6]}
  - given: {x: [[1, 2], [3, 4]], bias: [10, 20], axis: 0}
    expect: {y: [[11, 12], [23, 24]]}
  - given: {x: [[1, 2]], bias: [1, 2, 3]}
    breaks: one_bias_per_index
