op: squeeze
doc: x without the listed axes, each of size 1. An empty list removes nothing.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  axis: {type: ints}
requires:
  axes_in_range: axes_in_range(axis, rank(x))
  axes_distinct: distinct(wrap_axes(axis, rank(x)))
  sizes_are_one: all(shape(x)[each] == 1 for each in axis)
outputs:
  y:
    dtype: T
    shape: reduced_shape(shape(x), axis, false)
define:
  y: reshape(x, reduced_shape(shape(x), axis, false))
gradient:
  x: reshape(dy, shape(x))
draw:
  dims: any_shape()
  axis: any_axes(len(dims), one_of(0, 1, 1))
  x: tensor(reduced_shape(dims, axis, true))
examples:
  - given: {x: [[[1], [2]]], axis: [-1]}
    expect: {y: [[1, 2]]}
  - given: {x: [1, 2], axis: [0]}
    breaks: sizes_are_one
