op: roll
doc: >-
  x with its elements moved towards the end of each listed axis, by that axis's shift. Those that leave come
  back at the start. A shift may be negative, or larger than the axis.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  shift: {type: ints}
  axis: {type: ints}
requires:
  axes_in_range: axes_in_range(axis, rank(x))
  # NumPy repeats a list of one to match the other.
  one_shift_per_axis: len(shift) == len(axis) or 1 in [len(shift), len(axis)]
assumes:
  lengths_match: len(shift) == len(axis) > 0
  axes_distinct: distinct(wrap_axes(axis, rank(x)))
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: roll(dy, [-each for each in shift], axis)
draw:
  x: tensor(any_shape(1, 6))
  axis: any_axes(x, 1)
  shift: >-
    [one_of(1, -1, any_int(0, size), any_int(-size, size), any_int(-2 * size - 1, 2 * size + 1))
    for each in axis for size in [shape(x)[each]]]
examples:
  - given: {x: [1, 2, 3, 4, 5], shift: [3], axis: [0], dy: [1, 2, 3, 4, 5]}
    expect: {y: [3, 4, 5, 1, 2]}
    gradient: {x: [4, 5, 1, 2, 3]}
  - given: {x: [[1, 2, 3], [4, 5, 6]], shift: [-4, 1], axis: [-1, 0]}
    expect: {y: [[5, 6, 4], [2, 3, 1]]}
  - given: {x: [[1, 2]], shift: [1, 1, 1], axis: [0, 1]}
    breaks: one_shift_per_axis
