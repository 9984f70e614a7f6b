op: attention
doc: >-
  Scaled dot-product attention, softmax(q @ kᵀ * scale) @ v, on tensors of (batch, heads, length, size). Each head
  of k and v serves a run of consecutive heads of q. The default scale is size ** -0.5. The S queries are the
  last S of the L positions, so with `causal`, query i sees the keys up to i + L - S. `mask` is true where a query
  may see a key, and `bias` is an additive mask; both broadcast to (batch, heads, S, L). `softcap` limits the
  scores before the bias is added. `key_lengths` gives each item of the batch an L of its own, and hides the keys
  after it. The window sizes are how far a query sees to either side of its position. A query that sees no key has
  no right answer, and nor has one from which a NaN or an infinity is hidden.
types:
  T: [floating]
inputs:
  q: {dtype: T}
  k: {dtype: T}
  v: {dtype: T}
  mask: {dtype: bool, optional: true}
  bias: {dtype: T, optional: true}
  key_lengths: {dtype: int64, optional: true}
attrs:
  causal: {type: bool, default: false}
  scale: {type: float, optional: true}
  softcap: {type: float, optional: true}
  left_window_size: {type: int, optional: true}
  right_window_size: {type: int, optional: true}
extensions:
  value_size: shape(v)[-1:] != shape(q)[-1:]
requires:
  has_lengths: min(rank(q), rank(k), rank(v)) >= 2
  sizes_match: shape(q)[-1] == shape(k)[-1]
  one_value_per_key: shape(k)[-2] == shape(v)[-2]
  batches_fit: broadcastable(shape(q)[:-3], shape(k)[:-3], shape(v)[:-3])
  heads_divide: >-
    min(rank(q), rank(k)) < 3 or 1 in [shape(q)[-3], shape(k)[-3]] or shape(q)[-3] % max(shape(k)[-3], 1) == 0
  mask_fits: >-
    not given(mask) or broadcastable(shape(mask), [*shape(q)[:-1], shape(k)[-2]])
    or shape(mask)[-1] < shape(k)[-2]
  bias_fits: >-
    not given(bias) or broadcastable(shape(bias), [*shape(q)[:-1], shape(k)[-2]])
    or shape(bias)[-1] < shape(k)[-2]
  one_length_per_item: not given(key_lengths) or broadcastable(shape(key_lengths), shape(q)[:1])
assumes:
  four_dims: rank(q) == 4 and rank(k) == 4 and rank(v) == 4
  not_empty: min(size(q), size(k), size(v)) > 0
  # Kernels that are made of matrix products broadcast these.
  same_batch: shape(q)[0] == shape(k)[0] and shape(k)[:2] == shape(v)[:2] and shape(q)[1] >= shape(k)[1]
  # ONNX pads a mask that is too short.
  masks_broadcast: >-
    all(broadcasts_to(shape(each), [*shape(q)[:3], shape(k)[2]]) for each in [mask, bias] if given(each))
  lengths_in_range: >-
    not given(key_lengths) or (shape(key_lengths) == shape(q)[:1] and all_within(key_lengths, 0, shape(k)[2]))
  enough_keys: not causal or shape(k)[2] >= shape(q)[2]
  factors_positive: all(each > 0 for each in [scale, softcap] if given(each))
  windows_not_negative: all(each >= 0 for each in [left_window_size, right_window_size] if given(each))
outputs:
  y:
    dtype: T
    shape: '[*shape(q)[:3], shape(v)[3]]'
define:
  group: shape(q)[1] // shape(k)[1]
  served_by: constant([head // group for head in range(shape(q)[1])], dtype='int64')
  keys: take(k, served_by, 1)
  vals: take(v, served_by, 1)
  factor: scale if given(scale) else shape(q)[3] ** -0.5
  products: scaled_products(q, keys, factor)
  bent: tanh(products / softcap) if given(softcap) else none
  capped: softcap * bent if given(softcap) else products
  scores: capped + bias if given(bias) else capped
  length: reshape(key_lengths, [-1, 1, 1, 1]) if given(key_lengths) else shape(k)[2]
  key_at: arange(shape(k)[2], dtype='int64')
  query_at: reshape(arange(-shape(q)[2], 0, dtype='int64'), [-1, 1]) + length
  visible: >-
    (key_at < length)
    & (key_at <= query_at if causal else true)
    & (key_at >= query_at - left_window_size if given(left_window_size) else true)
    & (key_at <= query_at + right_window_size if given(right_window_size) else true)
    & (mask if given(mask) else true)
    & (bias != -inf if given(bias) else true)
  y: softmax_average(scores, visible, vals)
gradient:
  weights: masked_softmax(scores, visible)
  dweights: dy @ permute_dims(vals, [0, 1, 3, 2])
  # This is the sum of weights * dweights, as flash attention computes it.
  along: reduce_sum(dy * y, [3], true)
  # A kernel may skip a hidden key, or multiply its NaN or infinity by zero.
  dscores: weights * (dweights - undefined_where(reduce_any(~isfinite(dweights), [3], true), along))
  dproducts: (dscores * softcap * (1 - square(bent)) / softcap if given(softcap) else dscores) * factor
  by_group: '[*shape(k)[:2], group, shape(k)[2], -1]'
  q: dproducts @ keys
  k: reduce_sum(reshape(permute_dims(dproducts, [0, 1, 3, 2]) @ q, by_group), [2])
  v: reduce_sum(reshape(permute_dims(weights, [0, 1, 3, 2]) @ dy, by_group), [2])
  bias: dscores
draw:
  causal: one_of(true, true, true, false)
  layer: any_attention(causal)
  # Scores stay below 65,504, and far above the -1e9 with which some kernels mask.
  reach: one_of(4, 16)
  k: tensor(layer['k'], -reach, reach)
  q: queries_for(layer['q'], k, layer['lead'], 16)
  width: any_int(1, min(2 * shape(k)[3], 200)) if value_size else shape(k)[3]
  value_shape: with_item(shape(k), 3, width)
  # Large values that are close together leave the gradient little but rounding error.
  v: tensor(value_shape) if one_of(true, false, false) else tensor(value_shape, -8, 8)
  whole: '[*shape(q)[:3], shape(k)[2]]'
  mask: key_mask(any_mask_shape(whole), shape(q)[2])
  bias: score_bias(any_mask_shape(whole), shape(q)[2])
  key_lengths: integers(shape(q)[:1], min(shape(q)[2], shape(k)[2]), shape(k)[2])
  scale: one_of(1 / shape(q)[3], 0.125, 1.0, any_float(0.05, 0.5))
  softcap: one_of(1.0, 2.0, 5.0, 30.0, any_float(0.5, 8))
  window: one_of(0, 1, 2, 3, any_int(0, shape(k)[2]), shape(k)[2] // 2)
  # A window often holds only keys that the other masks hide, so it seldom goes with them.
  left_window_size: one_of(none, none, window) if given(mask) or given(bias) else window
  # With more queries than keys, a narrower window would leave the first ones none.
  right_window_size: one_of(0, 1, 2, 3, any_int(0, shape(k)[2])) + max(shape(q)[2] - shape(k)[2], 0)
corners:
  # Their exponentials overflow unless the greatest is subtracted.
  large_scores:
    layer: "{'q': [1, 2, 3, 64], 'k': [1, 1, 300, 64], 'lead': none}"
    k: uniform(layer['k'], 3, 4)
    q: uniform(layer['q'], 3, 6)
examples:
  # The scores are 0 and 1, so the weights are 0.268941 and 0.731059.
  - given: {q: [[[[1, 0, 0, 1]]]], k: [[[[0, 0, 0, 0], [1, 5, 5, 1]]]], v: [[[[1, 0, 1, 2], [0, 1, 1, 0]]]]}
    expect: {y: [[[[0.268941, 0.731059, 1, 0.537883]]]]}
  - given: {q: [[[[0], [0]]]], k: [[[[1], [2], [3]]]], v: [[[[3], [9], [0]]]], causal: true, dy: [[[[4], [0]]]]}
    expect: {y: [[[[6], [4]]]]}
    gradient: {q: [[[[6], [0]]]], k: [[[[0], [0], [0]]]], v: [[[[2], [2], [0]]]]}
  - given: {q: [[[[1]], [[1]], [[1]], [[1]]]], k: [[[[1]], [[1]]]], v: [[[[5]], [[7]]]]}
    expect: {y: [[[[5]], [[5]], [[7]], [[7]]]]}
  - given: {q: [[[[1]]]], k: [[[[9], [2], [4]]]], v: [[[[50], [0], [1]]]], mask: [false, true, true], scale: 0.5}
    expect: {y: [[[[0.731059]]]]}
  # The cap leaves 2 * tanh(0.5) = 0.924234 of the second score.
  - given: {q: [[[[1]]]], k: [[[[0], [1], [0]]]], v: [[[[0], [1], [9]]]], bias: [[1, 0, -inf]], softcap: 2}
    expect: {y: [[[[0.481068]]]]}
  - given:
      {q: [[[[0]]]], k: [[[[0], [0], [0], [0]]]], v: [[[[1], [2], [4], [8]]]], key_lengths: [3], left_window_size: 1}
    expect: {y: [[[[3]]]]}
  - given: {q: [[[[0], [0], [0]]]], k: [[[[0], [0], [0]]]], v: [[[[1], [3], [8]]]], right_window_size: 1}
    expect: {y: [[[[2], [4], [4]]]]}
  - given: {q: [[[[1, 2]]]], k: [[[[1, 2, 3]]]], v: [[[[1, 2]]]]}
    breaks: sizes_match
