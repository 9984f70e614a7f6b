op: unsqueeze
doc: x with new axes of size 1, which are `axes` of the result. `expand_dims` adds a single one.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  axes: {type: ints}
requires:
  axes_in_range: axes_in_range(axes, rank(x) + len(axes))
  axes_distinct: distinct(wrap_axes(axes, rank(x) + len(axes)))
outputs:
  y:
    dtype: T
    shape: unsqueezed_shape(shape(x), axes)
define:
  y: reshape(x, unsqueezed_shape(shape(x), axes))
gradient:
  x: reshape(dy, shape(x))
draw:
  x: tensor(any_shape(0, 4))
  count: one_of(1, 2, 2, 3 if rank(x) < 4 else 1)
  back: one_of(0, 0, rank(x) + count)
  axes: "[any_int(0, rank(x) + count - 1) - one_of(0, back, back) for _ in range(count)]"
examples:
  - given: {x: [1, 2], axes: [-1, 0]}
    expect: {y: [[[1], [2]]]}
  - given: {x: [1, 2], axes: [0, -3]}
    breaks: axes_distinct
