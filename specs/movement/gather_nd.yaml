op: gather_nd
doc: >-
  The elements or slices of x that `indices` names. Its last axis holds coordinates along the leading axes of
  x, and a negative one counts from the end. The first `batch_dims` axes of x and `indices` are batches, and
  the coordinates start after them.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
  indices: {dtype: int64}
attrs:
  batch_dims: {type: int, default: 0, optional: true}
requires:
  coordinates_fit: rank(indices) > batch_dims >= 0 and batch_dims + shape(indices)[-1] <= rank(x)
  indices_in_range: >-
    all(-size <= index < size for index, size
    in zip(values(indices), shape(x)[batch_dims:][:shape(indices)[-1]] * prod(shape(indices)[:-1])))
assumes:
  some_coordinate: shape(indices)[-1] > 0
  # Some libraries broadcast the batches.
  batches_match: shape(indices)[:batch_dims] == shape(x)[:batch_dims]
outputs:
  y:
    dtype: T
    shape: shape(indices)[:-1] + shape(x)[batch_dims + shape(indices)[-1]:]
gradient:
  x: accumulate(dy, gather_nd(positions(x), indices, batch_dims=batch_dims), shape(x))
draw:
  x: tensor(any_shape(1, 6))
  batch_dims: min(one_of(1, 1, 1, 2, 3, 0), rank(x) - 1)
  depth: any_int(1, rank(x) - batch_dims)
  places: any_index_shape(shape(x)[:batch_dims] + shape(x)[batch_dims + depth:])
  indices: any_coordinates(shape(x)[:batch_dims] + places, shape(x)[batch_dims:][:depth])
examples:
  - given: {x: [[1, 2], [3, 4]], indices: [[1, 0], [0, -1], [1, 0]], dy: [1, 2, 3]}
    expect: {y: [3, 2, 3]}
    gradient: {x: [[0, 2], [4, 0]]}
  - given: {x: [[1, 2], [3, 4]], indices: [1]}
    expect: {y: [3, 4]}
  - given: {x: [[1, 2], [3, 4]], indices: [[1], [0]], batch_dims: 1, dy: [5, 6]}
    expect: {y: [2, 3]}
    gradient: {x: [[0, 5], [6, 0]]}
  - given: {x: [1, 2], indices: [[0, 0]]}
    breaks: coordinates_fit
