op: ctc_loss
doc: >-
  Connectionist temporal classification: for each sequence, the negated logarithm of the probability that its
  steps spell its labels, once repeats are merged and blanks dropped. logits is (steps, batch, classes), and
  goes through log_softmax, so log-probabilities serve too. labels is (batch, length). The lengths say how
  much of each is not padding. With too few steps for the labels, the loss is infinite.
types:
  T: [float32, float64]
inputs:
  logits: {dtype: T}
  labels: {dtype: int64}
  input_lengths: {dtype: int64}
  label_lengths: {dtype: int64}
attrs:
  blank: {type: int, default: 0}
requires:
  ranks_match: rank(logits) == 3 and rank(labels) == 2
  one_row_per_sequence: shape(labels)[0] == shape(logits)[1]
  one_length_per_sequence: shape(input_lengths) == shape(label_lengths) == shape(labels)[:1]
  blank_is_a_class: blank < shape(logits)[2]
  input_lengths_in_range: all_within(input_lengths, 0, shape(logits)[0])
  label_lengths_in_range: all_within(label_lengths, 0, shape(labels)[1])
assumes:
  not_empty: size(logits) > 0 and size(labels) > 0 and all_within(input_lengths, 1, inf)
  # Some libraries count a negative blank from the end.
  blank_not_negative: blank >= 0
  labels_are_other_classes: all_within(labels, 0, shape(logits)[2] - 1) and blank not in values(labels)
outputs:
  loss:
    dtype: T
    shape: "[shape(labels)[0]]"
define:
  steps: shape(logits)[0]
  batch: shape(logits)[1]
  active: within_lengths(steps, input_lengths)
  # A path moves through the labels, with a blank before, between and after them.
  paired: reshape(pad(expand_dims(labels, 2), [0, 0, 1, 0, 0, 0], constant_value=blank), [batch, -1])
  symbols: pad(paired, [0, 0, 0, 1], constant_value=blank)
  place: broadcast_to(arange(shape(symbols)[1], dtype='int64'), shape(symbols))
  end: 2 * expand_dims(label_lengths, 1)
  # At each step it stays, moves on by one, or skips the blank between two different labels.
  may_move: place >= 1
  may_skip: (place >= 2) & (symbols != roll(symbols, [2], [1]))
  read: symbols + shape(logits)[2] * expand_dims(arange(batch, dtype='int64'), 1)
  log_probabilities: log_softmax(logits, 2)
  emitted: take(reshape(log_probabilities, [steps, -1]), read, 1)
  # The logarithm of the probability of all the paths that reach each place.
  reached: >-
    scan(lambda emitted, paths: [emitted + log_sum(paths,
    where(may_move, roll(paths, [1], [1]), -inf), where(may_skip, roll(paths, [2], [1]), -inf))],
    [emitted], [where(place == 0, 0, -inf)], false, active)
  loss: -log_sum(*[reduce_max(where(place == last, reached["last"][0], -inf), [1]) for last in [end, end - 1]])
gradient:
  # The same for the paths from each place to the end.
  remaining: >-
    scan(lambda emitted, paths: [emitted + log_sum(paths,
    roll(where(may_move, paths, -inf), [-1], [1]), roll(where(may_skip, paths, -inf), [-2], [1]))],
    [emitted], [where(place == end, 0, -inf)], true, active)
  visits: exp(reached["after"][0] + remaining["after"][0] - emitted + expand_dims(loss, 1))
  by_class: accumulate(visits, take(reshape(positions(logits), [steps, -1]), read, 1), shape(logits))
  # Automatic differentiation sums the visits, where the textbook knows that they add up to 1.
  shares: either(exp(log_probabilities), exp(log_probabilities) * reduce_sum(visits, [2], keepdims=true))
  dlogits: where(active, expand_dims(dy, 1) * (shares - by_class), 0)
  # A kernel may skip the padding, or take its zeros back through a log_softmax that is NaN.
  logits: undefined_where((expand_dims(loss, 1) == inf) | (~active & isnan(log_probabilities)), dlogits)
draw:
  layer: any_recurrence()
  classes: layer["features"] + 1
  # Half as many labels as steps always fit. With more, repeats may leave too few steps.
  length: max(min(layer["steps"] // one_of(1, 2, 2, 3), 140), 1)
  blank: one_of(0, classes - 1, classes // 2)
  logits: tensor([layer["steps"], layer["batch"], classes], -10, 10)
  labels: labels_without([layer["batch"], length], classes, blank)
  input_lengths: sequence_lengths(layer["batch"], layer["steps"], min(length + 1, layer["steps"]))
  label_lengths: sequence_lengths(layer["batch"], length, one_of(0, 1, 1))
examples:
  # The paths 11, 01 and 10 spell the label, and 00 does not.
  - given: {logits: [[[0, 0]], [[0, 0]]], labels: [[1]], input_lengths: [2], label_lengths: [1], dy: [6]}
    expect: {loss: [0.287682]}
    gradient: {logits: [[[1, -1]], [[1, -1]]]}
  # Only 010 spells two equal labels in three steps, and no path does in two.
  - given:
      {logits: [[[0, 0], [0, 0]], [[0, 0], [0, 0]], [[0, 0], [0, 0]]], labels: [[0, 0], [0, 0]], blank: 1,
       input_lengths: [3, 2], label_lengths: [2, 2]}
    expect: {loss: [2.079442, inf]}
  - given: {logits: [[[0, 0]]], labels: [[1]], input_lengths: [2], label_lengths: [1]}
    breaks: input_lengths_in_range
