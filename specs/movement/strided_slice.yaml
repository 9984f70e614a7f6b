op: strided_slice
doc: >-
  Python's `x[start:end:step]` along every axis. A negative start or end counts from the end, one out of range
  is clamped, and a negative step runs backwards.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  starts: {type: ints}
  ends: {type: ints}
  steps: {type: ints}
requires:
  lengths_match: len(starts) == len(ends) == len(steps) <= rank(x)
  steps_not_zero: 0 not in steps
assumes:
  # Most libraries keep the whole of the axes that are left over.
  one_per_axis: len(starts) == rank(x)
outputs:
  y:
    dtype: T
    shape: >-
      [len(range(size)[start:end:step]) for size, start, end, step in zip(shape(x), starts, ends, steps)]
gradient:
  x: accumulate(dy, strided_slice(positions(x), starts, ends, steps), shape(x))
draw:
  x: tensor(any_shape())
  slices: any_slices(shape(x))
  starts: slices[0]
  ends: slices[1]
  steps: slices[2]
examples:
  - given: {x: [1, 2, 3, 4, 5], starts: [1], ends: [99], steps: [2], dy: [7, 8]}
    expect: {y: [2, 4]}
    gradient: {x: [0, 7, 0, 8, 0]}
  - given: {x: [1, 2, 3], starts: [-1], ends: [-4], steps: [-1]}
    expect: {y: [3, 2, 1]}
  - given: {x: [1, 2, 3], starts: [2], ends: [1], steps: [1]}
    expect: {y: []}
  - given: {x: [1, 2], starts: [0], ends: [2], steps: [0]}
    breaks: steps_not_zero
