op: matmul
doc: >-
  The matrix product over the last two axes; the axes before them broadcast. A 1-D a is a row and a 1-D b is
  a column, and the result lacks that axis. An empty inner axis gives zeros. Zero times infinity is NaN.
types:
  T: [floating, integer]
inputs:
  a: {dtype: T}
  b: {dtype: T}
requires:
  not_scalars: rank(a) >= 1 and rank(b) >= 1
  inner_sizes_match: shape(a)[-1] == shape(b)[-2 if rank(b) > 1 else 0]
  batches_broadcast: broadcastable(shape(a)[:-2], shape(b)[:-2])
outputs:
  y:
    dtype: T
    shape: >-
      [*broadcast_shapes(shape(a)[:-2], shape(b)[:-2]), *shape(a)[-2:-1],
      *(shape(b)[-1:] if rank(b) > 1 else [])]
gradient:
  left: a if rank(a) > 1 else reshape(a, [1, size(a)])
  right: b if rank(b) > 1 else reshape(b, [size(b), 1])
  batch: broadcast_shapes(shape(a)[:-2], shape(b)[:-2])
  dproduct: reshape(dy, [*batch, shape(left)[-2], shape(right)[-1]])
  dleft: matmul_to(dproduct, permute_dims(right, [*range(rank(right) - 2), -1, -2]), shape(left))
  dright: matmul_to(permute_dims(left, [*range(rank(left) - 2), -1, -2]), dproduct, shape(right))
  a: reshape(dleft, shape(a))
  b: reshape(dright, shape(b))
draw:
  shapes: any_matmul_shapes()
  a: tensor(shapes[0])
  b: tensor(shapes[1])
corners:
  # Every other batch of matrices has a short side, which a kernel may leave to plain loops.
  heads:
    shapes: "[[2, 3, 33, 40], [2, 3, 40, 35]]"
  shared_weights:
    shapes: "[[3, 33, 40], [40, 35]]"
  few_tokens:
    shapes: "[[4, 1024], [1024, 64]]"
examples:
  - given: {a: [[1, 2], [3, 4]], b: [[5, 6], [7, 8]], dy: [[1, 0], [0, 2]]}
    expect: {y: [[19, 22], [43, 50]]}
    gradient: {a: [[5, 7], [12, 16]], b: [[1, 6], [2, 8]]}
  - given: {a: [1, 2, 3], b: [4, 5, 6], dy: 2}
    expect: {y: 32}
    gradient: {a: [8, 10, 12], b: [2, 4, 6]}
  - given: {a: [[[1, 2]], [[3, 4]]], b: [1, -1]}
    expect: {y: [[-1], [-1]]}
  - given: {a: [0, 1], b: [inf, 1]}
    expect: {y: nan}
  - given: {a: [[1, 2]], b: [[1, 2]]}
    breaks: inner_sizes_match
