op: nonzero
doc: >-
  The coordinates of the elements that are not zero, in row-major order: a row for each axis, and a column for
  each element. NaN is not zero, and -0 is.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
assumes:
  # The array API standard refuses a scalar, ONNX gives no rows, and others treat it as a vector.
  has_an_axis: rank(x) >= 1
outputs:
  y:
    dtype: int64
    shape: "[rank(x), up_to(size(x))]"
draw:
  x: tensor_with_zeros(any_shape(1, 6))
examples:
  - given: {x: [[0, 5, 0], [-1, 0, nan]]}
    expect: {y: [[0, 1, 1], [1, 0, 2]]}
  - given: {x: [0, -0.0]}
    expect: {y: [[]]}
