op: eye
doc: >-
  A matrix of the dtype and shape of x, whose elements do not matter. It has ones on the diagonal that is k
  above the main one, and zeros elsewhere. This is ONNX's EyeLike.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  k: {type: int, default: 0}
assumes:
  # Some libraries make a batch of matrices.
  is_matrix: rank(x) == 2
outputs:
  y:
    dtype: T
    shape: shape(x)
draw:
  x: tensor(any_shape(2, 2))
  k: one_of(0, 1, -1, 2, any_int(-shape(x)[0] - 1, shape(x)[1] + 1), shape(x)[1] - 1, 1 - shape(x)[0])
examples:
  - given: {x: [[7, 7, 7], [7, 7, 7]]}
    expect: {y: [[1, 0, 0], [0, 1, 0]]}
  - given: {x: [[7, 7], [7, 7]], k: -1}
    expect: {y: [[0, 0], [1, 0]]}
