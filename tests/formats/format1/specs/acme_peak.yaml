format: 1
op: acme_peak
doc: The largest element along an axis, scaled and shifted.
types:
  T: [float32, float64]
inputs:
  x: {dtype: T, doc: The values.}
attrs:
  axis: {type: int, default: -1, doc: The axis to search.}
  scale: {type: float, default: 1}
  shift: {type: scalar, default: 0}
  keep: {type: bool, default: false}
  sign: {type: str, choices: [plus, minus], default: plus}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
assumes:
  axis_not_empty: shape(x)[axis] > 0
outputs:
  y: {dtype: T, shape: "reduced_shape(shape(x), [axis], keep)", doc: The peaks.}
conventions:
  tie_gradient:
    first: The first of equal peaks gets the gradient.
    split: Equal peaks share it.
define:
  peak: reduce_max(x, [axis], keepdims=keep)
  y: (scale * peak if sign == 'plus' else -(scale * peak)) + shift
gradient:
  top: reduce_max(x, [axis], keepdims=true)
  slope: scale * reshape(dy, shape(top))
  x: (slope if sign == 'plus' else -slope) * winners_share(x == top, x, [axis], tie_gradient)
draw:
  dims: any_shape(1, 3, 1)
  x: tensor(dims)
  axis: any_axis(x)
  scale: one_of(1, 0.5, -2)
examples:
  - given: {x: [1, 6, 6], scale: 2, shift: 1, dy: 3}
    dtype: float64
    conventions: {tie_gradient: first}
    expect: {y: 13}
    gradient: {x: [0, 6, 0]}
  - given: {x: [1, 2], axis: 1}
    breaks: axis_in_range
