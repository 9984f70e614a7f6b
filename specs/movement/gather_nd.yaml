op: gather_nd
doc: >-
  The elements or slices of x that `indices` names. Its last axis holds coordinates along the leading axes of
  x, and a negative one counts from the end.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
  indices: {dtype: int64}
requires:
  coordinates_fit: rank(indices) >= 1 and shape(indices)[-1] <= rank(x)
  indices_in_range: >-
    all(-size <= index < size
    for index, size in zip(values(indices), shape(x)[:shape(indices)[-1]] * prod(shape(indices)[:-1])))
assumes:
  some_coordinate: shape(indices)[-1] > 0
outputs:
  y:
    dtype: T
    shape: shape(indices)[:-1] + shape(x)[shape(indices)[-1]:]
gradient:
  x: accumulate(dy, gather_nd(positions(x), indices), shape(x))
draw:
  x: tensor(any_shape(1, 6))
  depth: any_int(1, rank(x))
  indices: any_coordinates(any_index_shape(shape(x)[depth:]), shape(x)[:depth])
examples:
  - given: {x: [[1, 2], [3, 4]], indices: [[1, 0], [0, -1], [1, 0]], dy: [1, 2, 3]}
    expect: {y: [3, 2, 3]}
    gradient: {x: [[0, 2], [4, 0]]}
  - given: {x: [[1, 2], [3, 4]], indices: [1]}
    expect: {y: [3, 4]}
  - given: {x: [1, 2], indices: [[0, 0]]}
    breaks: coordinates_fit
