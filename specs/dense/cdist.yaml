op: cdist
doc: >-
  The p-norm of the difference between each row of a and each row of b. The axes before the last two
  broadcast. It must be accurate for close rows far from the origin, where expanding the square cancels.
types:
  T: [floating]
inputs:
  a: {dtype: T}
  b: {dtype: T}
attrs:
  p: {type: float, default: 2, optional: true}
requires:
  matrices: rank(a) >= 2 and rank(b) >= 2
  rows_match: shape(a)[-1] == shape(b)[-1]
  batches_broadcast: broadcastable(shape(a)[:-2], shape(b)[:-2])
  p_not_negative: p >= 0
assumes:
  p_not_zero: p > 0
  rows_not_empty: shape(a)[-1] > 0
outputs:
  y:
    dtype: T
    shape: "[*broadcast_shapes(shape(a)[:-2], shape(b)[:-2]), shape(a)[-2], shape(b)[-2]]"
define:
  order: values(p)[0]
  differences: expand_dims(a, -2) - expand_dims(b, -3)
  gaps: abs(differences)
  y: >-
    sqrt(reduce_sum(square(differences), [-1])) if order == 2 else
    reduce_sum(gaps, [-1]) if order == 1 else
    reduce_max(gaps, [-1]) if order == inf else
    reduce_sum(gaps ** p, [-1]) ** (1 / p)
gradient:
  each: expand_dims(dy, -1)
  distances: expand_dims(y, -1)
  signed: where(differences > 0, each, where(differences < 0, -each, between(-each, each)))
  terms: >-
    each * differences / distances if order == 2 else
    signed if order == 1 else
    where(arange(shape(a)[-1], dtype="int64") == argmax(gaps, -1, true), signed, 0) if order == inf else
    signed * gaps ** (p - 1) / distances ** (p - 1)
  finite: undefined_where(distances == inf, terms)
  a: reduce_sum(finite, [-2])
  b: -reduce_sum(finite, [-3])
draw:
  sizes: "[any_length(0), any_length(), any_length()]"
  # Small cases have one long dim.
  cap: inf if max(sizes) > 100 else 5
  long: any_int(0, 2)
  dims: "[sizes[i] if i == long else min(sizes[i], cap) for i in range(3)]"
  count: any_length(2) if max(sizes) <= 3 else 2
  batches: >-
    [[], []] if prod(sizes) > 100000 else
    one_of([[], []], [[count], [count]], [[count], [count]], [[count], []], [[1], [count]], [[count, 1], [2]])
  a: tensor([*batches[0], dims[0], dims[2]])
  b: tensor([*batches[1], dims[1], dims[2]])
  p: one_of(2.0, 1.0, 1.0, inf, 3.0, 1.5, 0.5)
examples:
  - given: {a: [[0, 0], [3, 0]], b: [[3, 4]], dy: [[5], [2]]}
    expect: {y: [[5], [4]]}
    gradient: {a: [[-3, -4], [0, -2]], b: [[3, 6]]}
  - given: {a: [[0, 0]], b: [[3, -4], [1, 2]], p: 1}
    expect: {y: [[7, 3]]}
  - given: {a: [[0, 0]], b: [[3, -4]], p: inf, dy: [[2]]}
    expect: {y: [[4]]}
    gradient: {a: [[0, 2]]}
  - given: {a: [[0, 0, 0]], b: [[3, 4, -5]], p: 3}
    expect: {y: [[6]]}
  - given: {a: [[1, 2]], b: [[1, 2, 3]]}
    breaks: rows_match
