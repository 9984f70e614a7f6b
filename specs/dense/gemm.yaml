op: gemm
doc: >-
  alpha times the matrix product of a and b, plus beta times c, which broadcasts to the result. transA and
  transB swap the last two axes of a and of b first. With beta 0, c is not read. As in a linear layer, a may
  also be one vector, or have axes before its last two.
types:
  T: [floating]
inputs:
  a: {dtype: T}
  b: {dtype: T}
  c: {dtype: T, optional: true}
attrs:
  alpha: {type: float, default: 1, optional: true}
  beta: {type: float, default: 1, optional: true}
  transA: {type: bool, default: false, optional: true}
  transB: {type: bool, default: false, optional: true}
extensions:
  any_rank: rank(a) != 2
requires:
  ranks_fit: rank(a) >= 1 and rank(b) == 2
  inner_sizes_match: shape(a)[-2 if transA and rank(a) > 1 else -1] == shape(b)[1 if transB else 0]
  c_broadcasts: >-
    not given(c) or broadcasts_to(shape(c),
    [*reduced_shape(shape(a), [-2 if transA and rank(a) > 1 else -1], false), shape(b)[0 if transB else 1]])
assumes:
  # BLAS then reads neither a nor b, and other kernels pass their NaN on.
  alpha_not_zero: alpha != 0
outputs:
  y:
    dtype: T
    shape: "[*reduced_shape(shape(a), [-2 if transA and rank(a) > 1 else -1], false), shape(b)[0 if transB else 1]]"
define:
  order: "[*range(rank(a) - 2), -1, -2] if transA and rank(a) > 1 else range(rank(a))"
  left: permute_dims(a, order)
  right: permute_dims(b, [1, 0]) if transB else b
  is_scaled: values(alpha)[0] != 1
  product: either(alpha * (left @ right), (alpha * left) @ right) if is_scaled else left @ right
  y: >-
    product + accumulator_start(beta * c, shape(right)[0]) if given(c) and values(beta)[0] != 0
    else product
gradient:
  rows: prod(shape(left)[:-1])
  dproduct: reshape(dy, [rows, shape(right)[1]])
  after: permute_dims(right, [1, 0])
  before: permute_dims(reshape(left, [rows, shape(right)[0]]), [1, 0])
  dleft: either(alpha * (dproduct @ after), (alpha * dproduct) @ after) if is_scaled else dproduct @ after
  dright: either(alpha * (before @ dproduct), before @ (alpha * dproduct)) if is_scaled else before @ dproduct
  a: permute_dims(reshape(dleft, shape(left)), order)
  b: permute_dims(dright, [1, 0]) if transB else dright
  c: beta * dy
draw:
  shapes: any_matmul_shapes()
  inner: shapes[0][-1]
  # Square matrices hide a missing transpose from a library's own checks.
  is_square: prod(shapes[0]) + prod(shapes[1]) < 400 and 1 < inner < 40 and one_of(true, false)
  rows: inner if is_square else prod(shapes[0][:-1])
  columns: inner if is_square else shapes[1][-1] if len(shapes[1]) > 1 else 1
  leading: >-
    [rows] if not any_rank else
    shapes[0][:-1] if len(shapes[0]) != 2 else
    [one_of(1, 2), rows]
  a: tensor([*leading[:-1], inner, *leading[-1:]] if transA else [*leading, inner])
  b: tensor([columns, inner] if transB else [inner, columns])
  c: tensor(one_of([columns], [columns], [*leading, columns], any_broadcast_source([*leading, columns])))
  alpha: one_of(1.0, 0.5, -1.0, 2.0, any_float(0.1, 3))
  beta: one_of(1.0, 0.0, 0.5, -1.0, any_float(0.1, 3))
examples:
  - given: {a: [[1, 2], [3, 4]], b: [[5, 6], [7, 8]], c: [1, -1], dy: [[1, 0], [0, 2]]}
    expect: {y: [[20, 21], [44, 49]]}
    gradient: {a: [[5, 7], [12, 16]], b: [[1, 6], [2, 8]], c: [1, 2]}
  - given: {a: [[1], [2]], b: [[3, 4], [5, 6]], c: [[4]], alpha: 2, beta: 0.5, transA: true, transB: true}
    expect: {y: [[24, 36]]}
  - given: {a: [[1, 2]], b: [[3], [4]], c: nan, beta: 0}
    expect: {y: [[11]]}
  - given: {a: [1, 2], b: [[3, 4]], transB: true}
    expect: {y: [11]}
  - given: {a: [[1, 2]], b: [[1, 2]]}
    breaks: inner_sizes_match
