op: scatter_nd
doc: >-
  A copy of x in which `updates` replaces the elements or slices that `indices` names, as in `gather_nd`. None
  is named twice, unless a `reduction` combines each element with all its updates. The `mean` of integers is
  rounded down. Those that tie for a maximum or minimum may share its gradient in any way.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
  indices: {dtype: int64}
  updates: {dtype: T}
attrs:
  reduction: {type: str, choices: [none, add, mul, max, min, mean], default: none, optional: true}
requires:
  coordinates_fit: rank(indices) >= 1 and shape(indices)[-1] <= rank(x)
  updates_fit: shape(updates) == shape(indices)[:-1] + shape(x)[shape(indices)[-1]:]
  indices_in_range: >-
    all(-size <= index < size
    for index, size in zip(values(indices), shape(x)[:shape(indices)[-1]] * prod(shape(indices)[:-1])))
assumes:
  some_coordinate: shape(indices)[-1] > 0
  # Libraries differ on what it means to add or multiply booleans.
  reduces_numbers: reduction == "none" or dtype(x) != "bool"
  written_once: >-
    reduction != "none" or
    distinct([index % size for index, size in zip(flat[start:start + depth], shape(x)[:depth])]
    for flat in [values(indices)] for depth in shape(indices)[-1:] for start in range(0, len(flat), depth))
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  zeros: broadcast_to(0, shape(updates))
  result: gather_nd(y, indices)
  # How many terms each element has; or for max and min, how many of them equal the result.
  terms: >-
    scatter_nd(broadcast_to(1, shape(x)), indices, zeros + 1, reduction="add") if reduction == "mean"
    else scatter_nd(where(x == y, 1, 0), indices, where(updates == result, 1, 0), reduction="add")
    if reduction in ["max", "min"] else 1
  share: >-
    dy / terms if reduction == "mean"
    else where(terms > 1, between(0, dy), dy) if reduction in ["max", "min"] else dy
  picked: gather_nd(share, indices)
  # A kernel may get the product of the other factors by dividing the whole product.
  divisor: where(x == 0, 1, x)
  by_division: >-
    dy * scatter_nd(divisor, indices, updates, reduction="mul") / divisor if reduction == "mul" else 0
  x: >-
    scatter_nd(dy, indices, zeros) if reduction == "none"
    else either(scatter_nd(dy, indices, updates, reduction="mul"), by_division) if reduction == "mul"
    else where(x == y, share, 0) if reduction in ["max", "min"] else share
  updates: >-
    undefined_where(updates == 0, picked * result / updates) if reduction == "mul"
    else where(updates == result, picked, 0) if reduction in ["max", "min"] else picked
draw:
  x: tensor(any_shape(1, 6))
  depth: any_int(1, rank(x))
  reduction: one_of("add", "add", "mul", "max", "min", "mean", "none")
  places: >-
    any_index_shape(shape(x)[depth:], most=prod(shape(x)[:depth])) if reduction == "none"
    else any_index_shape(shape(x)[depth:], most=12) if reduction == "mul"
    else any_index_shape(shape(x)[depth:])
  indices: any_coordinates(places, shape(x)[:depth], distinct=reduction == "none")
  updates: tensor(places + shape(x)[depth:])
examples:
  - given: {x: [1, 2, 3], indices: [[-1], [0]], updates: [8, 9], dy: [4, 5, 6]}
    expect: {y: [9, 2, 8]}
    gradient: {x: [0, 5, 0], updates: [6, 4]}
  - given: {x: [[1, 2], [3, 4]], indices: [[1]], updates: [[8, 9]]}
    expect: {y: [[1, 2], [8, 9]]}
  - given: {x: [1, 2], indices: [[1], [-1]], updates: [3, 4], reduction: add, dy: [5, 6]}
    expect: {y: [1, 9]}
    gradient: {x: [5, 6], updates: [6, 6]}
  - given: {x: [1, 2], indices: [[1], [1]], updates: [3, 4], reduction: mean, dy: [5, 6]}
    expect: {y: [1, 3]}
    gradient: {x: [5, 2], updates: [2, 2]}
  - dtype: int8
    given: {x: [1, -100], indices: [[1], [1]], updates: [-100, 0], reduction: mean}
    expect: {y: [1, -67]}
  - given: {x: [1, 2], indices: [[1], [1]], updates: [3, 4], reduction: mul, dy: [5, 1]}
    expect: {y: [1, 24]}
    gradient: {x: [5, 12], updates: [8, 6]}
  - given: {x: [1, 2], indices: [[0], [1], [1]], updates: [0, 4, 3], reduction: max, dy: [5, 6]}
    expect: {y: [1, 4]}
    gradient: {x: [5, 0], updates: [0, 6, 0]}
  - given: {x: [1, 2], indices: [[0]], updates: [8, 9]}
    breaks: updates_fit
