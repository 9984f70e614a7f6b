op: permute_dims
doc: x with its axes in another order. Axis i of the result is axes[i] of x.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  axes: {type: ints}
requires:
  one_per_axis: len(axes) == rank(x)
  axes_in_range: axes_in_range(axes, rank(x))
  axes_distinct: distinct(wrap_axes(axes, rank(x)))
outputs:
  y:
    dtype: T
    shape: "[shape(x)[axis] for axis in axes]"
gradient:
  x: permute_dims(dy, [index_of(wrap_axes(axes, rank(x)), axis) for axis in range(rank(x))])
draw:
  x: tensor(any_shape())
  axes: any_permutation(x)
examples:
  - given: {x: [[1, 2, 3], [4, 5, 6]], axes: [-1, 0]}
    expect: {y: [[1, 4], [2, 5], [3, 6]]}
