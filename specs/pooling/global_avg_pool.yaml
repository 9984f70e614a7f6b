op: global_avg_pool
doc: The mean of each channel of each image, over any number of spatial axes. Those are kept, with size 1.
types:
  T: [floating]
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
define:
  y: reduce_mean(x, range(2, rank(x)), keepdims=true)
gradient:
  x: dy / prod(shape(x)[2:])
draw:
  x: tensor(any_pooling(one_of(2, 2, 2, 1, 3))["shape"])
examples:
  - given: {x: [[[[1, 2], [3, 6]], [[0, 0], [0, 4]]]], dy: [[[[4]], [[8]]]]}
    expect: {y: [[[[3]], [[1]]]]}
    gradient: {x: [[[[1, 1], [1, 1]], [[2, 2], [2, 2]]]]}
  - given: {x: [[1, 2]]}
    breaks: has_spatial_axes
