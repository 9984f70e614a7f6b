op: top_k
doc: >-
  The k largest or smallest elements along one axis, the most extreme first, and their indices. It is not
  judged where there is a NaN. Tied elements may share their gradients in any way.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
attrs:
  k: {type: int}
  axis: {type: int, default: -1}
  largest: {type: bool, default: true}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
  k_in_range: 0 <= k <= shape(x)[axis]
assumes:
  k_not_zero: k > 0
outputs:
  values:
    dtype: T
    shape: with_item(shape(x), axis, k)
  indices:
    dtype: int64
    shape: with_item(shape(x), axis, k)
conventions:
  tie_index:
    first: Tied elements come in the order of their indices.
    last: Tied elements come in the reverse order of their indices.
gradient:
  x: unsort(dvalues, x, axis, largest)
draw:
  x: tensor(any_shape(1, 6))
  # Many libraries take only the last axis.
  axis: one_of(any_axis(x), any_axis(x), -1)
  k: min(one_of(1, 2, 3, 5, shape(x)[axis], any_int(1, shape(x)[axis])), shape(x)[axis])
corners:
  # Fewer than k of the logits are finite.
  masked_logits:
    x: left_padded(any_shape(1, 6))
    axis: -1
    k: min(shape(x)[-1] // 4 + 3, shape(x)[-1])
examples:
  - given: {x: [1, 7, 3, 5], k: 2, dvalues: [10, 20]}
    expect: {values: [7, 5], indices: [1, 3]}
    gradient: {x: [0, 10, 0, 20]}
  - conventions: {tie_index: first}
    given: {x: [2, 9, 2, 2], k: 2, largest: false}
    expect: {values: [2, 2], indices: [0, 2]}
  - conventions: {tie_index: last}
    given: {x: [2, 9, 2, 2], k: 3}
    expect: {values: [9, 2, 2], indices: [1, 3, 2]}
  - given: {x: [1, 2], k: 3}
    breaks: k_in_range
