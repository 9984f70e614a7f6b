op: compress
doc: >-
  The slices of x along one axis for which `condition` is true. Slices past the end of `condition` are dropped.
  With a vector x, this is indexing by a mask.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
  condition: {dtype: bool}
attrs:
  axis: {type: int, default: 0}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
assumes:
  # TensorFlow takes a mask of a higher rank, and NumPy a longer one whose surplus is false.
  condition_is_a_vector: rank(condition) == 1
  condition_fits: size(condition) <= shape(x)[axis]
outputs:
  y:
    dtype: T
    shape: with_item(shape(x), axis, up_to(size(condition)))
gradient:
  x: accumulate(dy, compress(positions(x), condition, axis), shape(x))
draw:
  x: tensor(any_shape(1, 6))
  axis: any_axis(x)
  condition: tensor_with_zeros([max(shape(x)[axis] - one_of(0, 0, 0, 0, 0, 1), 0)])
examples:
  - given: {x: [[1, 2], [3, 4], [5, 6]], condition: [true, false, true], dy: [[1, 2], [3, 4]]}
    expect: {y: [[1, 2], [5, 6]]}
    gradient: {x: [[1, 2], [0, 0], [3, 4]]}
  - given: {x: [[1, 2, 3], [4, 5, 6]], condition: [false, true], axis: -1}
    expect: {y: [[2], [5]]}
  - given: {x: [1, 2], condition: [true], axis: 1}
    breaks: axis_in_range
