op: kv_cache_update
doc: >-
  A copy of the cache with `update` written into it along one axis. Each item of the batch, which is axis 0, is
  written from its own one of `write_indices`, or else from 0. A `circular` cache wraps round. This is ONNX's
  TensorScatter.
types:
  T: [floating, int8, uint8]
inputs:
  past_cache: {dtype: T}
  update: {dtype: T}
  write_indices: {dtype: int64, optional: true}
attrs:
  axis: {type: int, default: -2}
  mode: {type: str, choices: [linear, circular], default: linear, optional: true}
requires:
  axis_in_range: -rank(past_cache) <= axis < rank(past_cache)
  axis_not_batch: axis % rank(past_cache) != 0
  other_dims_match: >-
    rank(update) == rank(past_cache) and with_item(shape(update), axis, 0) == with_item(shape(past_cache), axis, 0)
  update_not_longer: shape(update)[axis] <= shape(past_cache)[axis]
  one_index_per_item: not given(write_indices) or shape(write_indices) == shape(past_cache)[:1]
  update_ends_in_cache: >-
    not given(write_indices) or mode == 'circular'
    or all_within(write_indices, -inf, shape(past_cache)[axis] - shape(update)[axis])
assumes:
  cache_has_room: shape(past_cache)[axis] > 0
  indices_not_negative: not given(write_indices) or all_within(write_indices, 0, inf)
outputs:
  present_cache:
    dtype: T
    shape: shape(past_cache)
gradient:
  past_cache: kv_cache_update(dy, broadcast_to(0, shape(update)), axis, mode, write_indices=write_indices)
  update: kv_cache_slots(dy, write_indices, shape(update), axis)
draw:
  past_cache: tensor(any_shape(2, 5))
  axis: any_axis(past_cache)
  room: shape(past_cache)[axis]
  tokens: one_of(min(room, 1), room, any_int(0, room), any_int(room // 2, room))
  update: tensor(with_item(shape(past_cache), axis, tokens))
  last_start: 2 * shape(past_cache)[axis] if mode == 'circular' else shape(past_cache)[axis] - shape(update)[axis]
  write_indices: integers(shape(past_cache)[:1], 0, last_start)
examples:
  - given: {past_cache: [[[1], [2], [3]]], update: [[[8], [9]]], dy: [[[4], [5], [6]]]}
    expect: {present_cache: [[[8], [9], [3]]]}
    gradient: {past_cache: [[[0], [0], [6]]], update: [[[4], [5]]]}
  - given: {past_cache: [[1, 2, 3], [4, 5, 6]], update: [[8], [9]], write_indices: [2, 0], axis: 1}
    expect: {present_cache: [[1, 2, 8], [9, 5, 6]]}
  - given: {past_cache: [[1, 2, 3]], update: [[8, 9]], write_indices: [5], axis: -1, mode: circular, dy: [[4, 5, 6]]}
    expect: {present_cache: [[9, 2, 8]]}
    gradient: {past_cache: [[0, 5, 0]], update: [[6, 4]]}
  - given: {past_cache: [[1, 2, 3]], update: [[8, 9]], write_indices: [2], axis: 1}
    breaks: update_ends_in_cache
