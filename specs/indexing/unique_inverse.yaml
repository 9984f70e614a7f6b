op: unique_inverse
doc: >-
  The distinct elements of x, as `unique` gives them, and for each element of x its place among them. With
  `sorted` false and a vector x, this is TensorFlow's Unique.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  sorted: {type: bool, default: true}
outputs:
  y:
    dtype: T
    shape: "[up_to(size(x))]"
  inverse_indices:
    dtype: int64
    shape: shape(x)
define:
  found: unique(x, sorted)
  y: found[0]
  inverse_indices: reshape(found[2], shape(x))
draw:
  x: tensor_with_repeats(any_shape(1, 1) if one_of(true, false) else any_shape(0, 4))
examples:
  - given: {x: [[4, 1], [4, 2]]}
    expect: {y: [1, 2, 4], inverse_indices: [[2, 0], [2, 1]]}
  - given: {x: [4, 1, 4, 2], sorted: false}
    expect: {y: [4, 1, 2], inverse_indices: [0, 1, 0, 2]}
