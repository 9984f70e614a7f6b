op: scatter_nd
doc: >-
  A copy of x in which `updates` replaces the elements or slices that `indices` names, as in `gather_nd`. None
  is named twice.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
  indices: {dtype: int64}
  updates: {dtype: T}
requires:
  coordinates_fit: rank(indices) >= 1 and shape(indices)[-1] <= rank(x)
  updates_fit: shape(updates) == shape(indices)[:-1] + shape(x)[shape(indices)[-1]:]
  indices_in_range: >-
    all(-size <= index < size
    for index, size in zip(values(indices), shape(x)[:shape(indices)[-1]] * prod(shape(indices)[:-1])))
assumes:
  some_coordinate: shape(indices)[-1] > 0
  written_once: >-
    distinct([index % size for index, size in zip(flat[start:start + depth], shape(x)[:depth])]
    for flat in [values(indices)] for depth in shape(indices)[-1:] for start in range(0, len(flat), depth))
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  x: scatter_nd(dy, indices, broadcast_to(0, shape(updates)))
  updates: gather_nd(dy, indices)
draw:
  x: tensor(any_shape(1, 6))
  depth: any_int(1, rank(x))
  places: any_index_shape(shape(x)[depth:], most=prod(shape(x)[:depth]))
  indices: any_coordinates(places, shape(x)[:depth], distinct=true)
  updates: tensor(places + shape(x)[depth:])
examples:
  - given: {x: [1, 2, 3], indices: [[-1], [0]], updates: [8, 9], dy: [4, 5, 6]}
    expect: {y: [9, 2, 8]}
    gradient: {x: [0, 5, 0], updates: [6, 4]}
  - given: {x: [[1, 2], [3, 4]], indices: [[1]], updates: [[8, 9]]}
    expect: {y: [[1, 2], [8, 9]]}
  - given: {x: [1, 2], indices: [[0]], updates: [8, 9]}
    breaks: updates_fit
