op: shape_of
doc: The sizes of the axes of x, as a vector. `start` and `end` select some, as a slice in Python does.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  start: {type: int, default: 0, optional: true}
  end: {type: int, optional: true}
outputs:
  y:
    dtype: int64
    shape: "[len(shape(x)[start:end])]"
draw:
  x: tensor(any_shape())
  start: one_of(1, 2, -2, any_int(-rank(x) - 1, rank(x) + 1))
  end: one_of(-1, 2, 3, any_int(-rank(x) - 1, rank(x) + 2))
examples:
  - given: {x: [[1, 2, 3], [4, 5, 6]]}
    expect: {y: [2, 3]}
  - given: {x: [[[1, 2, 3], [4, 5, 6]]], start: -2, end: 9}
    expect: {y: [2, 3]}
  - given: {x: 7}
    expect: {y: []}
