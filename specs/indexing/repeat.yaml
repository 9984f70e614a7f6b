op: repeat
doc: >-
  Each slice of x along one axis, repeated in its place. `repeats` has one count for all the slices, or one
  for each. A count of 0 drops its slice. With no `axis`, x is flattened first.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  repeats: {type: ints}
  axis: {type: int, optional: true}
requires:
  axis_in_range: not given(axis) or -rank(x) <= axis < rank(x)
  one_or_one_each: len(repeats) in [1, shape(x)[axis] if given(axis) else size(x)]
  repeats_not_negative: all(count >= 0 for count in repeats)
outputs:
  y:
    dtype: T
    shape: >-
      with_item(shape(x), axis, sum(repeats) * (shape(x)[axis] if len(repeats) == 1 else 1)) if given(axis)
      else [sum(repeats) * (size(x) if len(repeats) == 1 else 1)]
gradient:
  x: accumulate(dy, repeat(positions(x), repeats, axis=axis), shape(x))
draw:
  x: tensor(any_shape(1, 6))
  axis: any_axis(x)
  repeats: any_repeats(shape(x), axis) if given(axis) else any_repeats([size(x)], 0)
examples:
  - given: {x: [[1, 2], [3, 4]], repeats: [2], axis: -1}
    expect: {y: [[1, 1, 2, 2], [3, 3, 4, 4]]}
  - given: {x: [1, 2, 3], repeats: [2, 0, 1], dy: [4, 5, 6]}
    expect: {y: [1, 1, 3]}
    gradient: {x: [9, 0, 6]}
  - given: {x: [1, 2, 3], repeats: [1, 1]}
    breaks: one_or_one_each
