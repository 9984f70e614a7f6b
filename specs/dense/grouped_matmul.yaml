op: grouped_matmul
doc: >-
  Each row of x times some of the matrices in w, as in a mixture of experts: y[m, s] is x[m] times
  w[indices[m, s]], plus that group's row of the bias. transB swaps the last two axes of w first.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  w: {dtype: T}
  indices: {dtype: int64}
  bias: {dtype: T, optional: true}
attrs:
  transB: {type: bool, default: false, optional: true}
requires:
  ranks_fit: rank(x) == 2 and rank(w) == 3 and rank(indices) == 2
  inner_sizes_match: shape(x)[1] == shape(w)[2 if transB else 1]
  indices_for_each_row: shape(indices)[0] == shape(x)[0]
  bias_for_each_group: not given(bias) or shape(bias) == [shape(w)[0], shape(w)[1 if transB else 2]]
assumes:
  has_groups: shape(w)[0] > 0
  indices_in_range: all_within(indices, 0, shape(w)[0] - 1)
outputs:
  y:
    dtype: T
    shape: "[*shape(indices), shape(w)[1 if transB else 2]]"
define:
  matrices: permute_dims(w, [0, 2, 1]) if transB else w
  rows: shape(x)[0]
  groups: shape(w)[0]
  columns: shape(matrices)[2]
  # Every row times every group takes less memory than a copy of a matrix for each index.
  products: reshape(x @ matrices, [groups * rows, columns])
  chosen: take(products, indices * rows + reshape(arange(rows, dtype="int64"), [rows, 1]), 0)
  y: chosen + accumulator_start(take(bias, indices, 0), shape(x)[1]) if given(bias) else chosen
gradient:
  ids: reshape(indices, [size(indices)])
  outer: reshape(x, [rows, 1, shape(x)[1], 1]) * expand_dims(dy, 2)
  dmatrices: segment_sum(reshape(outer, [size(indices), shape(x)[1], columns]), ids, groups)
  x: reduce_sum(take(matrices, indices, 0) @ expand_dims(dy, -1), [1, 3])
  w: permute_dims(dmatrices, [0, 2, 1]) if transB else dmatrices
  bias: segment_sum(reshape(dy, [size(indices), columns]), ids, groups)
draw:
  sizes: "[any_length(0), any_length(), any_length(), any_length()]"
  # Small cases have one long dim.
  cap: inf if max(sizes) > 100 else 5
  long: any_int(0, 3)
  dims: "[sizes[i] if i == long else min(sizes[i], cap) for i in range(4)]"
  x: tensor(dims[:2])
  w: tensor([dims[3], dims[2], dims[1]] if transB else [dims[3], dims[1], dims[2]])
  indices: integers([dims[0], one_of(1, 2, 2, 3) if dims[3] < 100 else 40], 0, dims[3] - 1)
  bias: tensor([dims[3], dims[2]])
examples:
  - given: {x: [[1, 2], [3, 4]], w: [[[1], [0]], [[2], [-1]]], indices: [[1], [1]], dy: [[[1]], [[2]]]}
    expect: {y: [[[0]], [[2]]]}
    gradient: {x: [[2, -1], [4, -2]], w: [[[0], [0]], [[7], [10]]]}
  - given: {x: [[1, 2]], w: [[[1, 0]], [[2, 3]]], indices: [[1, 0]], bias: [[10], [20]], transB: true}
    expect: {y: [[[28], [11]]]}
  - given: {x: [[1, 2]], w: [[[1]]], indices: [[0]]}
    breaks: inner_sizes_match
