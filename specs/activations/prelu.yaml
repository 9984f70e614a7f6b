op: prelu
doc: >-
  x, times slope where it is negative. slope broadcasts to the shape of x. At 0, the gradient may be
  anything between its two sides.
types:
  T: [floating, int32, int64, uint32, uint64]
inputs:
  x: {dtype: T}
  slope: {dtype: T}
requires:
  shapes_broadcast: broadcastable(shape(x), shape(slope))
assumes:
  slope_no_larger: broadcasts_to(shape(slope), shape(x))
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  y: where(x < 0, x * slope, x)
gradient:
  x: where(x > 0, dy, where(x < 0, dy * slope, between(dy * slope, dy)))
  slope: dy * minimum(x, 0)
draw:
  x: tensor(any_shape())
  # One slope for each channel, which is axis 1, is the usual form.
  by_channel: with_item([1] * (rank(x) - 1), 0, shape(x)[1]) if rank(x) > 1 else [1] * rank(x)
  slope: tensor(one_of(any_broadcast_source(shape(x)), any_broadcast_source(shape(x)), by_channel))
examples:
  - given: {x: [[-2, 3], [-4, -1]], slope: [0.5, 2], dy: [[1, 1], [1, 1]]}
    expect: {y: [[-1, 3], [-2, -2]]}
    gradient: {x: [[0.5, 1], [0.5, 2]], slope: [-6, -1]}
  - given: {x: [1, 2], slope: [1, 2, 3]}
    breaks: shapes_broadcast
