op: gru
doc: >-
  A layer that runs gru_cell over sequences, as ONNX's GRU. Directions, lengths, layouts and results are as
  for rnn.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  w: {dtype: T}
  r: {dtype: T}
  bias: {dtype: T, optional: true}
  sequence_lens: {dtype: int32, optional: true}
  initial_h: {dtype: T, optional: true}
attrs:
  direction: {type: str, choices: [forward, reverse, bidirectional], default: forward, optional: true}
  layout: {type: int, default: 0, optional: true}
  linear_before_reset: {type: bool, default: false}
requires:
  three_dims: rank(x) == 3 and rank(r) == 3
  r_matches: shape(r) == [2 if direction == "bidirectional" else 1, 3 * shape(r)[2], shape(r)[2]]
  w_matches: shape(w) == [*shape(r)[:2], shape(x)[2]]
  bias_matches: not given(bias) or shape(bias) == [shape(r)[0], 2 * shape(r)[1]]
  one_length_per_sequence: not given(sequence_lens) or shape(sequence_lens) == [shape(x)[0 if layout else 1]]
  lengths_in_range: not given(sequence_lens) or all_within(sequence_lens, 0, shape(x)[1 if layout else 0])
  initial_h_matches: >-
    not given(initial_h) or shape(initial_h) ==
    ([shape(x)[0], shape(r)[0], shape(r)[2]] if layout else [shape(r)[0], shape(x)[1], shape(r)[2]])
assumes:
  layout_is_0_or_1: layout in [0, 1]
  not_empty: size(x) > 0 and size(r) > 0
  # The last state of an empty sequence is the initial one in some libraries, and zero in others.
  lengths_positive: not given(sequence_lens) or all_within(sequence_lens, 1, inf)
outputs:
  y:
    dtype: T
    shape: with_inserted([*shape(x)[:2], shape(r)[2]], 2 if layout else 1, shape(r)[0])
  y_h:
    dtype: T
    shape: "[shape(x)[0], shape(r)[0], shape(r)[2]] if layout else [shape(r)[0], shape(x)[1], shape(r)[2]]"
define:
  # It turns x and the states from either layout to layout 0, and back.
  order: "[1, 0, 2] if layout else [0, 1, 2]"
  xs: permute_dims(x, order)
  active: within_lengths(shape(xs)[0], sequence_lens)
  backwards: "[false, true] if direction == 'bidirectional' else [direction == 'reverse']"
  zeros: broadcast_to(0, [len(backwards), shape(xs)[1], shape(r)[2]])
  first_h: permute_dims(initial_h, order) if given(initial_h) else zeros
  biases: unstack(bias) if given(bias) else [none] * len(backwards)
  runs: >-
    [scan(lambda x, h: [gru_cell(x, h, w, r, bias=b, linear_before_reset=linear_before_reset)],
    [xs], [h], reverse, active)
    for w, r, b, h, reverse in zip(unstack(w), unstack(r), biases, unstack(first_h), backwards)]
  hs: stack([run["after"][0] for run in runs])
  y: permute_dims(where(active, hs, 0), [2, 1, 0, 3] if layout else [1, 0, 2, 3])
  y_h: permute_dims(stack([run["last"][0] for run in runs]), order)
gradient:
  # Tensors are (direction, step, batch, unit) here, and the steps are computed again all at once.
  seen: where(active, xs, 0)
  h: stack([run["before"][0] for run in runs])
  dhs: permute_dims(dy, [2, 1, 0, 3] if layout else [1, 0, 2, 3])
  hidden: shape(r)[2]
  ws: split(expand_dims(w, 1), [2 * hidden, hidden], 2)
  rs: split(expand_dims(r, 1), [2 * hidden, hidden], 2)
  b: split(reshape(bias, [len(runs), 1, 1, -1]), [2 * hidden, hidden] * 2, 3) if given(bias) else [none] * 4
  gates: split(gate(affine([[seen, ws[0]], [h, rs[0]]], b[0], b[2])), [hidden] * 2, 3)
  update: gates[0]
  reset: gates[1]
  scaled: affine([[h, rs[1]]], b[3]) if linear_before_reset else h
  candidate: >-
    tanh(affine([[seen, ws[1]]], b[1], reset * scaled) if linear_before_reset
    else affine([[seen, ws[1]], [reset * scaled, rs[1]]], b[1], b[3]))
  # The slopes of the new state by the sums of the update gate and the candidate, and of reset * scaled by the
  # reset gate's.
  by_update: (h - candidate) * (update * (1 - update))
  by_candidate: (1 - update) * (1 - square(candidate))
  by_reset: scaled * (reset * (1 - reset))
  # The slopes of the new state by the three products with r. The reset gate's needs linear_before_reset.
  by_products: concat([by_update, by_candidate * by_reset, by_candidate * reset], 3)
  back: >-
    [scan(lambda dy, z, by_products, dh: [(dh + dy) * z + (tile(dh + dy, [1, 3]) * by_products) @ r],
    [dy, z, by_products], [dh], not reverse, active)
    for dy, z, by_products, r, dh, reverse in zip(unstack(dhs), unstack(update), unstack(by_products),
    unstack(r), unstack(permute_dims(dy_h, order)), backwards)]
    if linear_before_reset else
    [scan(lambda dy, z, reset, by_z, by_reset, by_candidate, dh:
    [(dh + dy) * z + ((dh + dy) * by_z) @ r[0] + (dscaled * by_reset) @ r[1] + dscaled * reset
    for dscaled in [((dh + dy) * by_candidate) @ r[2]]],
    [unstack(each)[index] for each in [dhs, update, reset, by_update, by_reset, by_candidate]],
    [dh], not reverse, active)
    for index, r, dh, reverse in zip(range(len(runs)), [split(each, [hidden] * 3) for each in unstack(r)],
    unstack(permute_dims(dy_h, order)), backwards)]
  dh: stack([run["before"][0] for run in back]) + dhs
  dcandidate: where(active, dh * by_candidate, 0)
  dscaled: dcandidate if linear_before_reset else dcandidate @ rs[1]
  dproduct: dcandidate * reset if linear_before_reset else dcandidate
  dgates: where(active, concat([dh * by_update, dscaled * by_reset], 3), 0)
  dsums: concat([dgates, dcandidate], 3)
  x: permute_dims(reduce_sum(dsums @ expand_dims(w, 1), [0]), order)
  w: outer_sum(dsums, seen)
  r: concat([outer_sum(dgates, h), outer_sum(dproduct, h if linear_before_reset else reset * h)], 1)
  bias: reduce_sum(concat([dsums, dgates, dproduct], 3), [1, 2])
  initial_h: permute_dims(stack([run["last"][0] for run in back]), order)
draw:
  layer: any_recurrence(3)
  hidden: layer["hidden"]
  direction: one_of("forward", "reverse", "reverse", "bidirectional", "bidirectional")
  layout: one_of(0, 1, 1)
  count: 2 if direction == "bidirectional" else 1
  leading: "[layer['batch'], layer['steps']] if layout else [layer['steps'], layer['batch']]"
  state: "[layer['batch'], count, hidden] if layout else [count, layer['batch'], hidden]"
  x: tensor([*leading, layer["features"]], -30, 30)
  w: weights([count, 3 * hidden, layer["features"]], layer["features"] ** -0.5)
  r: weights([count, 3 * hidden, hidden], layer["limit"])
  bias: paired_biases([count, 6 * hidden])
  sequence_lens: sequence_lengths(layer["batch"], layer["steps"])
  initial_h: weights(state, 1)
  linear_before_reset: one_of(true, true, false)
examples:
  - given: {x: [[[1]], [[-1]]], w: [[[1], [-1], [0.5]]], r: [[[0], [2], [1]]]}
    expect: {y: [[[[0.124282]]], [[[-0.246481]]]], y_h: [[[-0.246481]]]}
  - given:
      {x: [[[-1]], [[1]], [[9]]], w: [[[1], [-1], [0.5]]], r: [[[0], [2], [1]]], sequence_lens: [2],
       direction: reverse}
    expect: {y: [[[[-0.246481]]], [[[0.124282]]], [[[0]]]], y_h: [[[-0.246481]]]}
  - given: {x: [[[1]]], w: [[[1], [1], [1]]], r: [[[1], [1], [1]]], direction: bidirectional}
    breaks: r_matches
