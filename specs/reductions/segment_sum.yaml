op: segment_sum
doc: >-
  Row i of the result is the sum of the rows of x whose id is i, or 0 if there are none. The ids need not be
  sorted.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
  segment_ids: {dtype: int64}
attrs:
  num_segments: {type: int}
requires:
  one_id_per_row: rank(x) >= 1 and shape(segment_ids)[:1] == shape(x)[:1]
  ids_in_range: num_segments >= 0 and all_within(segment_ids, -inf, num_segments - 1)
assumes:
  # TensorFlow takes ids of a higher rank, and drops the rows whose id is negative.
  ids_are_a_vector: rank(segment_ids) == 1
  ids_not_negative: all_within(segment_ids, 0, inf)
outputs:
  y:
    dtype: T
    shape: with_item(shape(x), 0, num_segments)
gradient:
  x: take(dy, segment_ids, 0)
draw:
  x: tensor(any_shape(1, 6))
  used: min(one_of(1, 2, 2, 3, 5, 17), shape(x)[0] + 1)
  segment_ids: integers(shape(x)[:1], 0, used - 1, ascending=one_of(true, false))
  num_segments: max([0, *values(segment_ids)]) + one_of(1, 1, 1, 2)
corners:
  indices_past_16_bits:
    x: tensor([5])
    used: 70001
examples:
  - given: {x: [1, 2, 4], segment_ids: [2, 0, 2], num_segments: 3, dy: [7, 8, 9]}
    expect: {y: [2, 0, 5]}
    gradient: {x: [9, 7, 9]}
  - given: {x: [1, 2], segment_ids: [0, 2], num_segments: 2}
    breaks: ids_in_range
