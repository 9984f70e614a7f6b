op: diagonal
doc: >-
  One diagonal of each matrix in the last two axes. The main diagonal has the offset 0, and those above it are
  positive. A diagonal outside the matrix is empty.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  offset: {type: int, default: 0, optional: true}
requires:
  matrices: rank(x) >= 2
outputs:
  y:
    dtype: T
    shape: "[*shape(x)[:-2], max(min(shape(x)[-2] + min(offset, 0), shape(x)[-1] - max(offset, 0)), 0)]"
gradient:
  x: accumulate(dy, diagonal(positions(x), offset=offset), shape(x))
draw:
  dims: any_shape(2, 5)
  # Only a batch of tiny matrices has a very large result.
  is_batch: dims[0] > 100000
  x: tensor([dims[0], 1, 2] if is_batch else dims)
  offset: >-
    1 if is_batch else
    one_of(1, -1, any_int(-shape(x)[-2], shape(x)[-1]), shape(x)[-1] - 1, 1 - shape(x)[-2])
examples:
  - given: {x: [[1, 2, 3], [4, 5, 6]], dy: [7, 8]}
    expect: {y: [1, 5]}
    gradient: {x: [[7, 0, 0], [0, 8, 0]]}
  - given: {x: [[1, 2, 3], [4, 5, 6]], offset: 1}
    expect: {y: [2, 6]}
  - given: {x: [[1, 2, 3], [4, 5, 6]], offset: -1}
    expect: {y: [4]}
  - given: {x: [1, 2]}
    breaks: matrices
