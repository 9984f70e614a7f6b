op: arange
doc: >-
  The numbers start, start + step, and so on, up to `stop`, which is left out. This is ONNX's Range. In a
  formula, `arange` is the built-in function of whole numbers, and not this op.
types:
  T: [floating, signed]
inputs:
  start: {dtype: T}
  stop: {dtype: T}
  step: {dtype: T}
requires:
  step_not_zero: size(step) != 1 or not all_within(step, 0, 0)
assumes:
  # Some libraries also take vectors of one element.
  are_scalars: rank(start) == rank(stop) == rank(step) == 0
  are_moderate: >-
    not is_floating(start) or all(value == 0 or 1e-4 < abs(value) < 1e7
    for value in values(start) + values(stop) + values(step))
  # A kernel that works out the length in float32 gets it right: exactly, or with room to spare.
  length_is_certain: >-
    not is_floating(start) or all(
    all(value * 256 % 1 == 0 and abs(value) < 16384 for value in [a, b, s])
    or all(value % 1 == 0 for value in [a, b, s])
    or abs((b - a + s / 2) % s - s / 2) > 1e-6 * (abs(a) + abs(b))
    for a, b, s in zip(values(start), values(stop), values(step)))
outputs:
  y:
    dtype: T
    shape: "[max(-int((values(start)[0] - values(stop)[0]) // values(step)[0]), 0)]"
draw:
  ends: any_range(any_length(0))
  start: filled([], ends[0])
  stop: filled([], ends[1])
  step: filled([], ends[2])
examples:
  - given: {start: 1, stop: 2, step: 0.25}
    expect: {y: [1, 1.25, 1.5, 1.75]}
  - dtype: int32
    given: {start: 10, stop: 3, step: -3}
    expect: {y: [10, 7, 4]}
  - given: {start: 3, stop: 1, step: 1}
    expect: {y: []}
  - given: {start: 0, stop: 1, step: 0}
    breaks: step_not_zero
