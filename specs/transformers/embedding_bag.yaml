op: embedding_bag
doc: >-
  The sum, mean or maximum of each bag of rows of `weight`. Bag i has the rows that `indices` names from
  offsets[i] up to the next offset, or to the end. An empty bag gives zeros. In a sum, `per_sample_weights`
  multiplies the row of each index.
types:
  T: [floating]
inputs:
  weight: {dtype: T}
  indices: {dtype: int64}
  offsets: {dtype: int64}
  per_sample_weights: {dtype: T, optional: true}
attrs:
  mode: {type: str, choices: [sum, mean], optional_choices: [max], default: mean}
requires:
  weight_is_a_matrix: rank(weight) == 2
  vectors: rank(indices) == 1 and rank(offsets) == 1
  indices_in_range: all_within(indices, -inf, shape(weight)[0] - 1)
  offsets_in_range: all_within(offsets, -inf, size(indices))
  one_weight_per_index: not given(per_sample_weights) or shape(per_sample_weights) == shape(indices)
assumes:
  rows_not_empty: size(weight) > 0
  indices_not_negative: all_within(indices, 0, inf)
  offsets_rise_from_zero: values(offsets)[:1] == [0] and sorted(values(offsets)) == values(offsets)
  only_sums_are_weighted: not given(per_sample_weights) or mode == 'sum'
outputs:
  y:
    dtype: T
    shape: '[size(offsets), shape(weight)[1]]'
conventions:
  tied_rows:
    first: Of the rows that tie for a bag's maximum, the first gets the gradient.
    last: Of the rows that tie for a bag's maximum, the last gets the gradient.
    split: The rows that tie for a bag's maximum share the gradient equally.
define:
  counts: '[end - start for start, end in zip(values(offsets), [*values(offsets)[1:], size(indices)])]'
  bags: bag_ids(counts)
  divisors: constant([[max(count, 1)] for count in counts])
  rows: take(weight, indices, 0)
  terms: rows * expand_dims(per_sample_weights, 1) if given(per_sample_weights) else rows
  y: >-
    segment_sum(terms, bags, len(counts)) if mode == 'sum'
    else segment_sum(rows, bags, len(counts)) / divisors if mode == 'mean'
    else bag_max(rows, bags, len(counts))
gradient:
  dterms: take(dy / divisors if mode == 'mean' else dy, bags, 0)
  drows: >-
    dterms * expand_dims(per_sample_weights, 1) if given(per_sample_weights)
    else dterms * bag_winners(rows == take(y, bags, 0), rows, bags, tied_rows) if mode == 'max'
    else dterms
  weight: segment_sum(drows, indices, shape(weight)[0])
  per_sample_weights: reduce_sum(dterms * rows, [1])
draw:
  weight: tensor(any_shape(2, 2, 1))
  bag_count: min(any_length(), 2000)
  # With many bags there are more indices still, or most would be empty.
  lookups: min(any_length(0) + (3 if bag_count > 100 else one_of(0, 2)) * bag_count, 500000 // shape(weight)[1])
  indices: integers([lookups], 0, shape(weight)[0] - 1)
  offsets: any_offsets([bag_count], size(indices))
  per_sample_weights: tensor(shape(indices))
  mode: "'sum' if given(per_sample_weights) else one_of('sum', 'mean', 'max')"
examples:
  - given: {weight: [[1, 2], [3, 4], [5, 8]], indices: [0, 2, 2], offsets: [0, 2], dy: [[2, 4], [1, 1]]}
    expect: {y: [[3, 5], [5, 8]]}
    gradient: {weight: [[1, 2], [0, 0], [2, 3]]}
  - given:
      {weight: [[1], [3]], indices: [1, 0, 1], offsets: [0, 0], mode: sum, per_sample_weights: [2, 4, 1], dy: [[7], [2]]}
    expect: {y: [[0], [13]]}
    gradient: {weight: [[8], [6]], per_sample_weights: [6, 2, 6]}
  - given: {weight: [[1, -2], [3, -4]], indices: [0, 1], offsets: [0, 2], mode: max, dy: [[5, 6], [7, 8]]}
    expect: {y: [[3, -2], [0, 0]]}
    gradient: {weight: [[0, 6], [5, 0]]}
  - given: {weight: [[1]], indices: [1], offsets: [0]}
    breaks: indices_in_range
