op: rotary_embedding
doc: >-
  Turns pairs of features of x, which is (batch, heads, length, size), by angles whose cosines and sines are
  given as (batch, length, pairs). With `position_ids`, which is (batch, length), the caches are (positions,
  pairs) and each token takes a row. Feature i is paired with i + pairs, or if `interleaved`, 2i with 2i + 1. A
  `rotary_embedding_dim` above 0 turns only so many features, and copies the rest.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  cos_cache: {dtype: T}
  sin_cache: {dtype: T}
  position_ids: {dtype: int64, optional: true}
attrs:
  interleaved: {type: bool, default: false, optional: true}
  rotary_embedding_dim: {type: int, default: 0, optional: true}
requires:
  has_heads: rank(x) >= 3
  turned_features_exist: 0 <= rotary_embedding_dim <= shape(x)[-1]
  one_angle_per_pair: >-
    shape(cos_cache)[-1:] == [(rotary_embedding_dim if rotary_embedding_dim > 0 else shape(x)[-1]) // 2]
  caches_match: shape(sin_cache) == shape(cos_cache)
  one_row_per_token: >-
    broadcasts_to(shape(position_ids) if given(position_ids) else shape(cos_cache)[:-1], [shape(x)[0], shape(x)[-2]])
  positions_in_range: not given(position_ids) or all_within(position_ids, -inf, shape(cos_cache)[0] - 1)
assumes:
  four_dims: rank(x) == 4
  whole_pairs: shape(x)[-1] > 0 and shape(x)[-1] % 2 == 0 and rotary_embedding_dim % 2 == 0
  # Libraries differ on whether the rows broadcast, and on negative positions.
  rows_not_broadcast: >-
    (shape(position_ids) if given(position_ids) else shape(cos_cache)[:-1]) == [shape(x)[0], shape(x)[2]]
  positions_pick_rows: not given(position_ids) or (rank(cos_cache) == 2 and all_within(position_ids, 0, inf))
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  pairs: shape(cos_cache)[-1]
  cosines: expand_dims(take(cos_cache, position_ids, 0) if given(position_ids) else cos_cache, 1)
  sines: expand_dims(take(sin_cache, position_ids, 0) if given(position_ids) else sin_cache, 1)
  widths: '[2 * pairs, shape(x)[3] - 2 * pairs]'
  paired: '[*shape(x)[:3], *([pairs, 2] if interleaved else [2, pairs])]'
  pair_axis: 4 if interleaved else 3
  parts: split(x, widths, 3) if widths[1] > 0 else [x]
  pair: unstack(reshape(parts[0], paired), pair_axis)
  turned: stack([pair[0] * cosines - pair[1] * sines, pair[0] * sines + pair[1] * cosines], pair_axis)
  y: concat([reshape(turned, shape(parts[0])), parts[1]], 3) if widths[1] > 0 else reshape(turned, shape(x))
gradient:
  x: >-
    rotary_embedding(dy, cos_cache, -sin_cache, position_ids=position_ids, interleaved=interleaved,
    rotary_embedding_dim=rotary_embedding_dim)
  dpair: unstack(reshape(split(dy, widths, 3)[0], paired), pair_axis)
  dcosines: reduce_sum(dpair[0] * pair[0], [1]) + reduce_sum(dpair[1] * pair[1], [1])
  dsines: reduce_sum(dpair[1] * pair[0], [1]) - reduce_sum(dpair[0] * pair[1], [1])
  read: take(positions(cos_cache), position_ids, 0) if given(position_ids) else none
  cos_cache: accumulate(dcosines, read, shape(cos_cache)) if given(position_ids) else dcosines
  sin_cache: accumulate(dsines, read, shape(sin_cache)) if given(position_ids) else dsines
draw:
  drawn: any_shape(4, 4)
  # The two pairings are the same for a single pair, so most heads have more.
  features: drawn[3] + drawn[3] % 2 if drawn[3] > 2 else one_of(2, 4, 4, 6, 8)
  x: tensor(with_item(drawn, 3, features))
  rotary_embedding_dim: >-
    one_of(0, features, 2 * any_int(1, features // 2), max(features - 2, 2), 2 * max(features // 8, 1))
  # A table goes with `position_ids`, and a row for each token without. The rules refuse the other two.
  rows: one_of([any_length()], [drawn[0], drawn[2]])
  cos_cache: tensor([*rows, (rotary_embedding_dim if rotary_embedding_dim > 0 else features) // 2], -1, 1)
  sin_cache: tensor(shape(cos_cache), -1, 1)
  position_ids: integers([drawn[0], drawn[2]], 0, shape(cos_cache)[0] - 1)
corners:
  positions_past_16_bits:
    drawn: "[1, 2, 3, 4]"
    rows: "[70001]"
    position_ids: integers([1, 3], 0, 70000)
  # The heads of Llama and of Phi.
  head_of_128:
    drawn: "[1, 2, 3, 128]"
  head_of_80:
    drawn: "[1, 2, 3, 80]"
examples:
  - given: {x: [[[[1, 2, 3, 4]]]], cos_cache: [[[0, 1]]], sin_cache: [[[1, 0]]], dy: [[[[1, 0, 0, 2]]]]}
    expect: {y: [[[[-3, 2, 1, 4]]]]}
    gradient: {x: [[[[0, 0, -1, 2]]]], cos_cache: [[[1, 8]]], sin_cache: [[[-3, 4]]]}
  - given: {x: [[[[1, 2, 3, 4]]]], cos_cache: [[[0, 1]]], sin_cache: [[[1, 0]]], interleaved: true}
    expect: {y: [[[[-2, 1, 3, 4]]]]}
  - given:
      x: [[[[1, 2, 3, 4], [5, 6, 7, 8]]]]
      cos_cache: [[1], [0], [-1]]
      sin_cache: [[0], [1], [0]]
      position_ids: [[2, 1]]
      rotary_embedding_dim: 2
    expect: {y: [[[[-1, -2, 3, 4], [-6, 5, 7, 8]]]]}
  - given: {x: [[[[1, 2]]]], cos_cache: [[1]], sin_cache: [[0]], position_ids: [[1]]}
    breaks: positions_in_range
