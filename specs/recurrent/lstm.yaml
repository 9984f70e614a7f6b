op: lstm
doc: >-
  A layer that runs lstm_cell over sequences, as ONNX's LSTM. Directions, lengths, layouts and results are as
  for rnn, and y_c is the last cell.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  w: {dtype: T}
  r: {dtype: T}
  bias: {dtype: T, optional: true}
  sequence_lens: {dtype: int32, optional: true}
  initial_h: {dtype: T, optional: true}
  initial_c: {dtype: T, optional: true}
  peepholes: {dtype: T, optional: true}
attrs:
  direction: {type: str, choices: [forward, reverse, bidirectional], default: forward, optional: true}
  layout: {type: int, default: 0, optional: true}
requires:
  three_dims: rank(x) == 3 and rank(r) == 3
  r_matches: shape(r) == [2 if direction == "bidirectional" else 1, 4 * shape(r)[2], shape(r)[2]]
  w_matches: shape(w) == [*shape(r)[:2], shape(x)[2]]
  bias_matches: not given(bias) or shape(bias) == [shape(r)[0], 2 * shape(r)[1]]
  one_length_per_sequence: not given(sequence_lens) or shape(sequence_lens) == [shape(x)[0 if layout else 1]]
  lengths_in_range: not given(sequence_lens) or all_within(sequence_lens, 0, shape(x)[1 if layout else 0])
  initial_h_matches: >-
    not given(initial_h) or shape(initial_h) ==
    ([shape(x)[0], shape(r)[0], shape(r)[2]] if layout else [shape(r)[0], shape(x)[1], shape(r)[2]])
  initial_c_matches: >-
    not given(initial_c) or shape(initial_c) ==
    ([shape(x)[0], shape(r)[0], shape(r)[2]] if layout else [shape(r)[0], shape(x)[1], shape(r)[2]])
  peepholes_match: not given(peepholes) or shape(peepholes) == [shape(r)[0], 3 * shape(r)[2]]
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
  y_c:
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
  first_c: permute_dims(initial_c, order) if given(initial_c) else zeros
  biases: unstack(bias) if given(bias) else [none] * len(backwards)
  peeps: unstack(peepholes) if given(peepholes) else [none] * len(backwards)
  runs: >-
    [scan(lambda x, h, c: lstm_cell(x, h, c, w, r, bias=b, peepholes=p), [xs], [h, c], reverse, active)
    for w, r, b, p, h, c, reverse in
    zip(unstack(w), unstack(r), biases, peeps, unstack(first_h), unstack(first_c), backwards)]
  hs: stack([run["after"][0] for run in runs])
  y: permute_dims(where(active, hs, 0), [2, 1, 0, 3] if layout else [1, 0, 2, 3])
  y_h: permute_dims(stack([run["last"][0] for run in runs]), order)
  y_c: permute_dims(stack([run["last"][1] for run in runs]), order)
gradient:
  # Tensors are (direction, step, batch, unit) here, and the steps are computed again all at once.
  seen: where(active, xs, 0)
  h: stack([run["before"][0] for run in runs])
  dhs: permute_dims(dy, [2, 1, 0, 3] if layout else [1, 0, 2, 3])
  c: stack([run["before"][1] for run in runs])
  new_c: stack([run["after"][1] for run in runs])
  hidden: shape(r)[2]
  b: split(reshape(bias, [len(runs), 1, 1, -1]), [4 * hidden] * 2, 3) if given(bias) else []
  p: split(reshape(peepholes, [len(runs), 1, 1, -1]), [hidden] * 3, 3) if given(peepholes) else none
  sums: split(affine([[seen, expand_dims(w, 1)], [h, expand_dims(r, 1)]], *b), [hidden] * 4, 3)
  i: gate(sums[0] + p[0] * c if p else sums[0])
  o: gate(sums[1] + p[1] * new_c if p else sums[1])
  f: gate(sums[2] + p[2] * c if p else sums[2])
  g: tanh(sums[3])
  # The slopes by the gates' sums: the new state's for the output gate, and the new cell's for the others.
  by_i: g * (i * (1 - i))
  by_o: tanh(new_c) * (o * (1 - o))
  by_f: c * (f * (1 - f))
  by_sums: concat([by_i, by_o, by_f, i * (1 - square(g))], 3)
  # The slopes of the new state by the new cell, and of the new cell by the old.
  h_by_c: o * (1 - square(tanh(new_c))) + (by_o * p[1] if p else 0)
  c_by_c: f + (by_i * p[0] + by_f * p[2] if p else 0)
  # Back through the steps. The inner loops only add this step's share to dh, and then dh's to dc.
  back: >-
    [scan(lambda dy, by_sums, h_by_c, c_by_c, dh, dc:
    [[(concat([dc, dh, dc, dc], 1) * by_sums) @ r, dc * c_by_c]
    for dh in [dh + dy] for dc in [dc + dh * h_by_c]][0],
    [dy, by_sums, h_by_c, c_by_c], [dh, dc], not reverse, active)
    for dy, by_sums, h_by_c, c_by_c, r, dh, dc, reverse in
    zip(unstack(dhs), unstack(by_sums), unstack(h_by_c), unstack(c_by_c), unstack(r),
    unstack(permute_dims(dy_h, order)), unstack(permute_dims(dy_c, order)), backwards)]
  dh: stack([run["before"][0] for run in back]) + dhs
  dc: stack([run["before"][1] for run in back]) + dh * h_by_c
  dsums: where(active, concat([dc, dh, dc, dc], 3) * by_sums, 0)
  x: permute_dims(reduce_sum(dsums @ expand_dims(w, 1), [0]), order)
  w: outer_sum(dsums, seen)
  r: outer_sum(dsums, h)
  bias: tile(reduce_sum(dsums, [1, 2]), [1, 2])
  initial_h: permute_dims(stack([run["last"][0] for run in back]), order)
  initial_c: permute_dims(stack([run["last"][1] for run in back]), order)
  peepholes: reduce_sum(split(dsums, [3 * hidden, hidden], 3)[0] * concat([c, new_c, c], 3), [1, 2])
draw:
  layer: any_recurrence(4)
  hidden: layer["hidden"]
  direction: one_of("forward", "reverse", "reverse", "bidirectional", "bidirectional")
  layout: one_of(0, 1, 1)
  count: 2 if direction == "bidirectional" else 1
  leading: "[layer['batch'], layer['steps']] if layout else [layer['steps'], layer['batch']]"
  state: "[layer['batch'], count, hidden] if layout else [count, layer['batch'], hidden]"
  x: tensor([*leading, layer["features"]], -30, 30)
  w: weights([count, 4 * hidden, layer["features"]], layer["features"] ** -0.5)
  r: weights([count, 4 * hidden, hidden], layer["limit"])
  bias: paired_biases([count, 8 * hidden])
  sequence_lens: sequence_lengths(layer["batch"], layer["steps"])
  initial_h: weights(state, 1)
  initial_c: weights(state, 3)
  peepholes: weights([count, 3 * hidden], 0.25)
corners:
  # With every gate open, the cell gains about 1 at each step.
  cell_grows:
    layer: "{'steps': 70, 'batch': 2, 'features': 3, 'hidden': 4, 'limit': 0.25}"
    x: uniform([*leading, layer["features"]], 1, 2)
    w: uniform([count, 4 * hidden, layer["features"]], 1, 2)
  large_first_cell:
    layer: "{'steps': 2, 'batch': 2, 'features': 3, 'hidden': 17, 'limit': 0.25}"
    initial_c: uniform(state, -1000, 1000)
examples:
  - given: {x: [[[1]], [[-1]]], w: [[[1], [2], [-1], [0.5]]], r: [[[0], [-2], [0], [1]]]}
    expect: {y: [[[[0.286737]]], [[[0.0133372]]]], y_h: [[[0.0133372]]], y_c: [[[0.190476]]]}
  - given:
      {x: [[[1]], [[9]]], w: [[[1], [2], [-1], [0.5]]], r: [[[0], [-2], [0], [1]]], sequence_lens: [1],
       initial_h: [[[0.5]]], initial_c: [[[2]]], direction: reverse}
    expect: {y: [[[[0.583801]]], [[[0]]]], y_h: [[[0.583801]]], y_c: [[[1.094653]]]}
  - given: {x: [[[1]]], w: [[[1], [1], [1], [1]]], r: [[[1], [1], [1], [1]]], bias: [[0, 0, 0, 0]]}
    breaks: bias_matches
