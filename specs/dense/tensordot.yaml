op: tensordot
doc: >-
  The sum of products over pairs of axes: a_axes[i] of a with b_axes[i] of b. The result has the other axes of
  a, and then those of b. With no pair it is the outer product.
types:
  T: [floating, integer]
inputs:
  a: {dtype: T}
  b: {dtype: T}
attrs:
  a_axes: {type: ints}
  b_axes: {type: ints}
requires:
  axes_paired: len(a_axes) == len(b_axes)
  axes_in_range: axes_in_range(a_axes, rank(a)) and axes_in_range(b_axes, rank(b))
  axes_distinct: distinct(wrap_axes(a_axes, rank(a))) and distinct(wrap_axes(b_axes, rank(b)))
  sizes_match: all(shape(a)[i] == shape(b)[j] or 1 in [shape(a)[i], shape(b)[j]] for i, j in zip(a_axes, b_axes))
assumes:
  # PyTorch broadcasts an axis of size 1, and NumPy refuses.
  pairs_do_not_broadcast: all(shape(a)[i] == shape(b)[j] for i, j in zip(a_axes, b_axes))
outputs:
  y:
    dtype: T
    shape: "[*reduced_shape(shape(a), a_axes, false), *reduced_shape(shape(b), b_axes, false)]"
define:
  a_order: "[*reduced_shape(range(rank(a)), a_axes, false), *wrap_axes(a_axes, rank(a))]"
  b_order: "[*wrap_axes(b_axes, rank(b)), *reduced_shape(range(rank(b)), b_axes, false)]"
  rows: reduced_shape(shape(a), a_axes, false)
  columns: reduced_shape(shape(b), b_axes, false)
  inner: "[shape(a)[axis] for axis in a_axes]"
  left: reshape(permute_dims(a, a_order), [prod(rows), prod(inner)])
  right: reshape(permute_dims(b, b_order), [prod(inner), prod(columns)])
  # For a single number, a kernel may store the products and then sum them, as for `vecdot`.
  product: >-
    left @ right if prod(rows) * prod(columns) != 1
    else either(left @ right, reduce_sum(left * permute_dims(right, [1, 0]), [1], true))
  y: reshape(product, [*rows, *columns])
gradient:
  dproduct: reshape(dy, [prod(rows), prod(columns)])
  dleft: reshape(dproduct @ permute_dims(right, [1, 0]), [*rows, *inner])
  dright: reshape(permute_dims(left, [1, 0]) @ dproduct, [*inner, *columns])
  a: permute_dims(dleft, [index_of(a_order, axis) for axis in range(rank(a))])
  b: permute_dims(dright, [index_of(b_order, axis) for axis in range(rank(b))])
draw:
  first: any_shape(0, 4)
  first_axes: any_axes(len(first), one_of(0, 1, 1))
  free: "[one_of(2, 3, 9 if prod(first) < 5000 else 2), one_of(1, 2)][:one_of(0, 1, 1, 2)]"
  unordered: "[*[first[axis] for axis in first_axes], *free]"
  order: any_order(len(unordered))
  second: "[unordered[axis] for axis in order]"
  back: one_of(0, 0, len(second))
  second_axes: "[index_of(order, pair) - back for pair in range(len(first_axes))]"
  swapped: one_of(false, true)
  a: tensor(second if swapped else first)
  b: tensor(first if swapped else second)
  a_axes: second_axes if swapped else first_axes
  b_axes: first_axes if swapped else second_axes
examples:
  - given: {a: [[1, 2], [3, 4]], b: [[5, 6], [7, 8]], a_axes: [1], b_axes: [0], dy: [[1, 0], [0, 2]]}
    expect: {y: [[19, 22], [43, 50]]}
    gradient: {a: [[5, 7], [12, 16]], b: [[1, 6], [2, 8]]}
  - given: {a: [[1, 2], [3, 4]], b: [[5, 6], [7, 8]], a_axes: [0, 1], b_axes: [-1, 0]}
    expect: {y: 69}
  - given: {a: [1, 2], b: [3, 4, 5], a_axes: [], b_axes: []}
    expect: {y: [[3, 4, 5], [6, 8, 10]]}
  - given: {a: [1, 2], b: [3, 4, 5], a_axes: [0], b_axes: [0]}
    breaks: sizes_match
