op: reduce_any
doc: >-
  Whether any element over some axes is true; false for no elements. An empty list of axes reduces nothing.
types:
  T: [bool]
inputs:
  x: {dtype: T}
attrs:
  axes: {type: ints}
  keepdims: {type: bool, default: false}
requires:
  axes_in_range: axes_in_range(axes, rank(x))
  axes_distinct: distinct(wrap_axes(axes, rank(x)))
outputs:
  y:
    dtype: T
    shape: reduced_shape(shape(x), axes, keepdims)
examples:
  - given: {x: [[true, true], [true, false], [false, false]], axes: [1]}
    expect: {y: [true, true, false]}
  - given: {x: [], axes: [0]}
    expect: {y: false}
  - given: {x: [true], axes: [1]}
    breaks: axes_in_range
