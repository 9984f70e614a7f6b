op: global_max_pool
doc: >-
  The largest pixel in each channel of each image; NaN if any is NaN. The spatial axes, of which there may be
  any number, are kept with size 1.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
requires:
  has_spatial_axes: rank(x) >= 3
assumes:
  only_batch_empty: min(shape(x)[1:]) > 0
outputs:
  y:
    dtype: T
    shape: reduced_shape(shape(x), range(2, rank(x)), true)
conventions:
  extreme_gradient:
    first: Of tied pixels, the first in row-major order gets the gradient.
    last: Of tied pixels, the last in row-major order gets the gradient.
    split: Tied pixels share the gradient equally.
    all: Each tied pixel gets all of the gradient.
define:
  y: reduce_max(x, range(2, rank(x)), keepdims=true)
gradient:
  x: dy * winners_share(x == y, x, range(2, rank(x)), extreme_gradient)
draw:
  x: tensor(any_pooling(one_of(2, 2, 2, 1, 3))["shape"])
examples:
  - given: {x: [[[1, 6, 2], [-3, -2, -1]]], dy: [[[4], [8]]]}
    expect: {y: [[[6], [-1]]]}
    gradient: {x: [[[0, 4, 0], [0, 0, 8]]]}
  - given: {x: [[1, 2]]}
    breaks: has_spatial_axes
