op: unique
doc: >-
  The distinct elements of x, in ascending order if `sorted`, and otherwise in the order in which they first
  occur. `indices` has where each first occurs in the flattened x, `inverse_indices` has the place in y of each
  element of x, and `counts` has how often each occurs. No case holds a NaN, on which libraries differ.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  sorted: {type: bool, default: true}
outputs:
  y:
    dtype: T
    shape: "[up_to(size(x))]"
  indices:
    dtype: int64
    shape: "[up_to(size(x))]"
  inverse_indices:
    dtype: int64
    shape: "[size(x)]"
  counts:
    dtype: int64
    shape: "[up_to(size(x))]"
draw:
  x: tensor_with_repeats(one_of(any_shape(1, 1), any_shape(1, 1), any_shape(0, 4)))
examples:
  - given: {x: [2, 1, 1, 3, 4, 3]}
    expect: {y: [1, 2, 3, 4], indices: [1, 0, 3, 4], inverse_indices: [1, 0, 0, 2, 3, 2], counts: [2, 1, 2, 1]}
  - given: {x: [[7, 0], [-0.0, 5]], sorted: false}
    expect: {y: [7, 0, 5], indices: [0, 1, 3], inverse_indices: [0, 1, 1, 2], counts: [1, 2, 1]}
