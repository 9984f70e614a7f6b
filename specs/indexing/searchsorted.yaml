op: searchsorted
doc: >-
  For each element of x2, the index in the ascending vector x1 before which it belongs: that of the first
  element which is not less (`left`), or of the first which is greater (`right`). It is not judged for a NaN.
types:
  T: [floating, integer]
inputs:
  x1: {dtype: T}
  x2: {dtype: T}
attrs:
  side: {type: str, choices: [left, right], default: left}
assumes:
  # PyTorch and TensorFlow also take a batch of vectors.
  is_vector: rank(x1) == 1
  is_ascending: all(a <= b for a, b in zip(values(x1), values(x1)[1:] + values(x1)[-1:]))
outputs:
  y:
    dtype: int64
    shape: shape(x2)
draw:
  x1: ascending([any_length(0, 2100)])
  x2: tensor_meeting(any_shape(0, 4), x1)
examples:
  - given: {x1: [1, 3, 3, 5], x2: [[0, 3], [4, inf]]}
    expect: {y: [[0, 1], [3, 4]]}
  - given: {x1: [1, 3, 3, 5], x2: [1, 3, 5], side: right}
    expect: {y: [1, 3, 4]}
