op: reverse_sequence
doc: >-
  x with the start of each sequence reversed along `time_axis`. Item i of `batch_axis` has `sequence_lens[i]`
  steps, and what follows them stays in place.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
  sequence_lens: {dtype: int64}
attrs:
  batch_axis: {type: int, default: 1}
  time_axis: {type: int, default: 0}
requires:
  axes_in_range: batch_axis < rank(x) and time_axis < rank(x)
  axes_differ: batch_axis != time_axis
  one_length_each: shape(sequence_lens) == [shape(x)[batch_axis]]
  lengths_fit: all_within(sequence_lens, -inf, shape(x)[time_axis])
assumes:
  # Some libraries count an axis from the end, and reverse nothing for a negative length.
  axes_not_negative: min(batch_axis, time_axis) >= 0
  lengths_not_negative: all_within(sequence_lens, 0, inf)
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: reverse_sequence(dy, sequence_lens, batch_axis, time_axis)
draw:
  x: tensor(any_shape(2, 5))
  # ONNX has only the first two.
  axes: wrap_axes(one_of([0, 1], [1, 0], any_permutation(x), any_permutation(x)), rank(x))
  batch_axis: axes[0]
  time_axis: axes[1]
  sequence_lens: >-
    integers([shape(x)[batch_axis]], min(one_of(0, 1, 1), shape(x)[time_axis]), shape(x)[time_axis])
examples:
  - given: {x: [[1, 2, 3], [4, 5, 6]], sequence_lens: [2, 3], batch_axis: 0, time_axis: 1,
      dy: [[1, 2, 3], [4, 5, 6]]}
    expect: {y: [[2, 1, 3], [6, 5, 4]]}
    gradient: {x: [[2, 1, 3], [6, 5, 4]]}
  - given: {x: [[1, 2], [3, 4]], sequence_lens: [0, 2]}
    expect: {y: [[1, 4], [3, 2]]}
  - given: {x: [[1, 2], [3, 4]], sequence_lens: [1, 3]}
    breaks: lengths_fit
