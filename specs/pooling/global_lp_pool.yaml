op: global_lp_pool
doc: >-
  The p-norm of each channel of each image, over any number of spatial axes. Those are kept, with size 1. For p
  above 1 there is no gradient where the norm is 0.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  p: {type: int, default: 2}
requires:
  has_spatial_axes: rank(x) >= 3
assumes:
  only_batch_empty: min(shape(x)[1:]) > 0
  p_positive: p > 0
outputs:
  y:
    dtype: T
    shape: reduced_shape(shape(x), range(2, rank(x)), true)
define:
  powers: reduce_sum(abs(x) ** p, range(2, rank(x)), keepdims=true)
  y: powers ** (1 / p)
gradient:
  slope: between(where(x > 0, 1, -1), where(x < 0, -1, 1)) * abs(x) ** (p - 1)
  x: dy * powers ** (1 / p - 1) * slope
draw:
  x: tensor(any_pooling(one_of(2, 2, 2, 1, 3))["shape"], -1000, 1000)
  p: one_of(1, 2, 2, 3, 4)
examples:
  - given: {x: [[[3, -4]]], dy: [[[10]]]}
    expect: {y: [[[5]]]}
    gradient: {x: [[[6, -8]]]}
  - given: {x: [[[[3, -4], [5, 0]]]], p: 3}
    expect: {y: [[[[6]]]]}
  - given: {x: [[1, 2]]}
    breaks: has_spatial_axes
