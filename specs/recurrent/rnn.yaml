op: rnn
doc: >-
  A layer that runs h = tanh(x·wᵀ + h·rᵀ + biases) over sequences, as ONNX's RNN. x is (steps, batch,
  features). w, r, bias and the states have a leading axis of directions, and bias has w's biases and then
  r's. y is (steps, directions, batch, hidden), and y_h is the last state. With layout 1, the batch comes
  first in x, y and the states. Past a sequence's length y is zero, and the reverse direction starts at its
  last step, not in the padding. A state that is not given starts at zero.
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
requires:
  three_dims: rank(x) == 3 and rank(r) == 3
  r_matches: shape(r) == [2 if direction == "bidirectional" else 1, shape(r)[2], shape(r)[2]]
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
  biases: >-
    [split(each, [shape(r)[2]] * 2) for each in unstack(bias)] if given(bias) else [[] for _ in backwards]
  runs: >-
    [scan(lambda x, h: [tanh(affine([[x, w], [h, r]], *b))], [xs], [h], reverse, active)
    for w, r, b, h, reverse in zip(unstack(w), unstack(r), biases, unstack(first_h), backwards)]
  hs: stack([run["after"][0] for run in runs])
  y: permute_dims(where(active, hs, 0), [2, 1, 0, 3] if layout else [1, 0, 2, 3])
  y_h: permute_dims(stack([run["last"][0] for run in runs]), order)
gradient:
  # Tensors are (direction, step, batch, unit) here.
  seen: where(active, xs, 0)
  h: stack([run["before"][0] for run in runs])
  dhs: permute_dims(dy, [2, 1, 0, 3] if layout else [1, 0, 2, 3])
  slope: 1 - square(hs)
  back: >-
    [scan(lambda dy, slope, dh: [((dh + dy) * slope) @ r], [dy, slope], [dh], not reverse, active)
    for dy, slope, r, dh, reverse in
    zip(unstack(dhs), unstack(slope), unstack(r), unstack(permute_dims(dy_h, order)), backwards)]
  dsums: where(active, (stack([run["before"][0] for run in back]) + dhs) * slope, 0)
  x: permute_dims(reduce_sum(dsums @ expand_dims(w, 1), [0]), order)
  w: outer_sum(dsums, seen)
  r: outer_sum(dsums, h)
  bias: tile(reduce_sum(dsums, [1, 2]), [1, 2])
  initial_h: permute_dims(stack([run["last"][0] for run in back]), order)
draw:
  layer: any_recurrence()
  hidden: layer["hidden"]
  direction: one_of("forward", "reverse", "reverse", "bidirectional", "bidirectional")
  layout: one_of(0, 1, 1)
  count: 2 if direction == "bidirectional" else 1
  leading: "[layer['batch'], layer['steps']] if layout else [layer['steps'], layer['batch']]"
  state: "[layer['batch'], count, hidden] if layout else [count, layer['batch'], hidden]"
  x: tensor([*leading, layer["features"]], -30, 30)
  w: weights([count, hidden, layer["features"]], layer["features"] ** -0.5)
  r: weights([count, hidden, hidden], layer["limit"])
  bias: paired_biases([count, 2 * hidden])
  sequence_lens: sequence_lengths(layer["batch"], layer["steps"])
  initial_h: weights(state, 1)
examples:
  - given: {x: [[[1]], [[2]]], w: [[[1]], [[1]]], r: [[[0.5]], [[0.5]]], direction: bidirectional}
    expect:
      {y: [[[[0.761594]], [[0.901845]]], [[[0.983041]], [[0.964028]]]], y_h: [[[0.983041]], [[0.901845]]]}
  # The reverse direction never sees the 9.
  - given: {x: [[[1], [2], [9]]], w: [[[1]]], r: [[[0.5]]], sequence_lens: [2], direction: reverse, layout: 1}
    expect: {y: [[[[0.901845]], [[0.964028]], [[0]]]], y_h: [[[0.901845]]]}
  - given: {x: [[[0]], [[0]]], w: [[[3]]], r: [[[0.5]]], dy: [[[[1]]], [[[2]]]], dy_h: [[[2]]]}
    expect: {y: [[[[0]]], [[[0]]]], y_h: [[[0]]]}
    gradient: {x: [[[9]], [[12]]], w: [[[0]]], r: [[[0]]]}
  - given: {x: [[[1]]], w: [[[1]]], r: [[[1]]], sequence_lens: [2]}
    breaks: lengths_in_range
