op: compress
doc: >-
  The slices of x along one axis for which `condition` is true. Slices past the end of `condition` are
  dropped. With no `axis`, x is flattened first, and this is indexing by a mask.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
  condition: {dtype: bool}
attrs:
  axis: {type: int, optional: true}
requires:
  axis_in_range: not given(axis) or -rank(x) <= axis < rank(x)
assumes:
  # TensorFlow takes a mask of a higher rank, and NumPy a longer one whose surplus is false.
  condition_is_a_vector: rank(condition) == 1
  condition_fits: size(condition) <= (shape(x)[axis] if given(axis) else size(x))
outputs:
  y:
    dtype: T
    shape: with_item(shape(x), axis, up_to(size(condition))) if given(axis) else [up_to(size(condition))]
gradient:
  x: accumulate(dy, compress(positions(x), condition, axis=axis), shape(x))
draw:
  x: tensor(any_shape(1, 6))
  axis: any_axis(x)
  length: shape(x)[axis] if given(axis) else size(x)
  condition: tensor_with_zeros([max(length - one_of(0, 0, 0, 0, 0, 1), 0)])
examples:
  - given: {x: [[1, 2], [3, 4], [5, 6]], condition: [true, false, true], axis: 0, dy: [[1, 2], [3, 4]]}
    expect: {y: [[1, 2], [5, 6]]}
    gradient: {x: [[1, 2], [0, 0], [3, 4]]}
  - given: {x: [[1, 2, 3], [4, 5, 6]], condition: [false, true], axis: -1}
    expect: {y: [[2], [5]]}
  - given: {x: [[1, 2], [3, 4]], condition: [false, true, true]}
    expect: {y: [2, 3]}
  - given: {x: [1, 2], condition: [true], axis: 1}
    breaks: axis_in_range
