op: reshape
doc: The same elements in row-major order, in another shape. One size may be -1, and is then inferred.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  shape: {type: ints}
requires:
  at_most_one_inferred: sum(size < 0 for size in shape) <= 1
  size_is_kept: >-
    prod(shape) != 0 and size(x) % prod(shape) == 0 if -1 in shape
    else prod(shape) == size(x) and all(size >= 0 for size in shape)
outputs:
  y:
    dtype: T
    shape: "[size(x) // -prod(shape) if size == -1 else size for size in shape]"
gradient:
  x: reshape(dy, shape(x))
draw:
  x: tensor(any_shape())
  shape: any_reshape(shape(x), inferred=true)
examples:
  - given: {x: [[1, 2, 3], [4, 5, 6]], shape: [-1, 2]}
    expect: {y: [[1, 2], [3, 4], [5, 6]]}
  - given: {x: [1, 2], shape: [-1, -1]}
    breaks: at_most_one_inferred
  - given: {x: [1, 2], shape: [3]}
    breaks: size_is_kept
