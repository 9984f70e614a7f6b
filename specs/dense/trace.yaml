op: trace
doc: The sum of one diagonal of each matrix in the last two axes, in the dtype of x.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
attrs:
  offset: {type: int, default: 0, optional: true}
requires:
  matrices: rank(x) >= 2
outputs:
  y:
    dtype: T
    shape: shape(x)[:-2]
define:
  y: reduce_sum(diagonal(x, offset=offset), [-1])
gradient:
  places: diagonal(positions(x), offset=offset)
  x: accumulate(broadcast_to(expand_dims(dy, -1), shape(places)), places, shape(x))
draw:
  dims: any_shape(2, 5)
  # Only a batch of tiny matrices has a very large result.
  is_batch: dims[0] > 100000
  x: tensor([dims[0], 1, 2] if is_batch else dims)
  offset: >-
    1 if is_batch else
    one_of(1, -1, any_int(-shape(x)[-2], shape(x)[-1]), shape(x)[-1] - 1, 1 - shape(x)[-2])
examples:
  - given: {x: [[1, 2, 3], [4, 5, 6]], dy: 7}
    expect: {y: 6}
    gradient: {x: [[7, 0, 0], [0, 7, 0]]}
  - given: {x: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]], offset: -1}
    expect: {y: [3, 7]}
  - given: {x: [1, 2]}
    breaks: matrices
