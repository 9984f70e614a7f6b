op: scatter_elements
doc: >-
  A copy of x in which `updates` replaces the elements that `indices` names, as in `gather_elements`. None is
  named twice, unless a `reduction` combines each element with all its updates. The `mean` of integers is
  rounded down. Those that tie for a maximum or minimum may share its gradient in any way.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
  indices: {dtype: int64}
  updates: {dtype: T}
attrs:
  axis: {type: int, default: 0}
  reduction: {type: str, choices: [none, add, mul, max, min, mean], default: none, optional: true}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
  ranks_match: rank(indices) == rank(x)
  indices_fit: >-
    all(length <= size for length, size in zip(with_item(shape(indices), axis, 0), shape(x)))
  updates_suffice: >-
    rank(updates) == rank(indices)
    and all(length <= size for length, size in zip(shape(indices), shape(updates)))
  indices_in_range: all_within(indices, -shape(x)[axis], shape(x)[axis] - 1)
assumes:
  # PyTorch ignores the surplus.
  no_surplus_updates: >-
    rank(updates) != rank(indices)
    or all(size <= length for length, size in zip(shape(indices), shape(updates)))
  # Libraries differ on what it means to add or multiply booleans.
  reduces_numbers: reduction == "none" or dtype(x) != "bool"
  written_once: reduction != "none" or distinct_along(indices, axis, shape(x)[axis])
outputs:
  y:
    dtype: T
    shape: shape(x)
gradient:
  zeros: broadcast_to(0, shape(updates))
  result: gather_elements(y, indices, axis)
  # How many terms each element has; or for max and min, how many of them equal the result.
  terms: >-
    scatter_elements(broadcast_to(1, shape(x)), indices, zeros + 1, axis, reduction="add")
    if reduction == "mean"
    else scatter_elements(where(x == y, 1, 0), indices, where(updates == result, 1, 0), axis, reduction="add")
    if reduction in ["max", "min"] else 1
  share: >-
    dy / terms if reduction == "mean"
    else where(terms > 1, between(0, dy), dy) if reduction in ["max", "min"] else dy
  picked: gather_elements(share, indices, axis)
  # A kernel may get the product of the other factors by dividing the whole product.
  divisor: where(x == 0, 1, x)
  by_division: >-
    dy * scatter_elements(divisor, indices, updates, axis, reduction="mul") / divisor if reduction == "mul"
    else 0
  x: >-
    scatter_elements(dy, indices, zeros, axis) if reduction == "none"
    else either(scatter_elements(dy, indices, updates, axis, reduction="mul"), by_division)
    if reduction == "mul"
    else where(x == y, share, 0) if reduction in ["max", "min"] else share
  updates: >-
    undefined_where(updates == 0, picked * result / updates) if reduction == "mul"
    else where(updates == result, picked, 0) if reduction in ["max", "min"] else picked
draw:
  x: tensor(any_shape(1, 6))
  axis: any_axis(x)
  reduction: one_of("add", "add", "mul", "max", "min", "mean", "none")
  places: any_element_shape(shape(x), axis, longer=reduction != "none")
  indices: >-
    distinct_indices(places, shape(x)[axis], axis) if reduction == "none"
    else any_indices(places, shape(x)[axis])
  updates: tensor(places)
corners:
  indices_past_16_bits:
    x: tensor([2, 70001])
    axis: 1
    places: "[2, 5]"
    indices: integers(places, 0, 70000, distinct=true)
examples:
  - given: {x: [[1, 2, 3]], indices: [[-1, 0]], updates: [[8, 9]], axis: 1, dy: [[4, 5, 6]]}
    expect: {y: [[9, 2, 8]]}
    gradient: {x: [[0, 5, 0]], updates: [[6, 4]]}
  - given: {x: [[1, 2], [3, 4]], indices: [[1, 0], [1, 1]], updates: [[10, 20], [30, 40]], reduction: add}
    expect: {y: [[1, 22], [43, 44]]}
  - given: {x: [1, 2], indices: [1, 1], updates: [3, 4], reduction: mean, dy: [5, 6]}
    expect: {y: [1, 3]}
    gradient: {x: [5, 2], updates: [2, 2]}
  - dtype: int8
    given: {x: [1, -100], indices: [1, 1], updates: [-100, 0], reduction: mean}
    expect: {y: [1, -67]}
  - given: {x: [1, 2], indices: [1, 1], updates: [3, 4], reduction: mul, dy: [5, 1]}
    expect: {y: [1, 24]}
    gradient: {x: [5, 12], updates: [8, 6]}
  - given: {x: [1, 2], indices: [0, 1, 1], updates: [0, 4, 3], reduction: min, dy: [5, 6]}
    expect: {y: [0, 2]}
    gradient: {x: [0, 6], updates: [5, 0, 0]}
  - given: {x: [1, 2], indices: [0, 1], updates: [8]}
    breaks: updates_suffice
