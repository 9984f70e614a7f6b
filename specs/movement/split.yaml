op: split
doc: x cut along one axis into consecutive parts of the given sizes, which may be 0.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  sizes: {type: ints}
  axis: {type: int, default: 0}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
  # Some libraries infer a size of -1.
  sizes_add_up: sum(sizes) == shape(x)[axis] or -1 in sizes
assumes:
  sizes_given: len(sizes) > 0 and min(sizes) >= 0
outputs:
  ys:
    dtype: T
    variadic: true
    shape: "[with_item(shape(x), axis, size) for size in sizes]"
gradient:
  x: concat(dys, axis)
draw:
  dims: any_shape(1, 6)
  axis: any_axis(len(dims))
  sizes: any_parts(dims, axis)
  x: tensor(with_item(dims, axis, sum(sizes)))
examples:
  - given: {x: [1, 2, 3], sizes: [1, 0, 2], dys: [[4], [], [5, 6]]}
    expect: {ys: [[1], [], [2, 3]]}
    gradient: {x: [4, 5, 6]}
  - given: {x: [1, 2, 3], sizes: [2, 2]}
    breaks: sizes_add_up
