op: repeat
doc: >-
  Each slice of x along one axis, repeated in its place. `repeats` has one count for all the slices, or one for
  each. A count of 0 drops its slice.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  repeats: {type: ints}
  axis: {type: int, default: 0}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
  one_or_one_each: len(repeats) in [1, shape(x)[axis]]
  repeats_not_negative: all(count >= 0 for count in repeats)
outputs:
  y:
    dtype: T
    shape: with_item(shape(x), axis, repeats[0] * shape(x)[axis] if len(repeats) == 1 else sum(repeats))
gradient:
  x: accumulate(dy, repeat(positions(x), repeats, axis), shape(x))
draw:
  x: tensor(any_shape(1, 6))
  axis: any_axis(x)
  repeats: any_repeats(shape(x), axis)
examples:
  - given: {x: [[1, 2], [3, 4]], repeats: [2], axis: -1}
    expect: {y: [[1, 1, 2, 2], [3, 3, 4, 4]]}
  - given: {x: [1, 2, 3], repeats: [2, 0, 1], dy: [4, 5, 6]}
    expect: {y: [1, 1, 3]}
    gradient: {x: [9, 0, 6]}
  - given: {x: [1, 2, 3], repeats: [1, 1]}
    breaks: one_or_one_each
