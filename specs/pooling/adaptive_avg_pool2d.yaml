op: adaptive_avg_pool2d
doc: >-
  The means of windows that share out NCHW images, so that the result has a given height and width. Along an
  axis of n pixels, output i of m takes those from floor(i n / m) up to ceil((i + 1) n / m), as in PyTorch.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  output_size: {type: ints}
requires:
  four_dims: rank(x) == 4
  size_not_negative: all(size >= 0 for size in output_size)
assumes:
  two_spatial_axes: len(output_size) == 2
  only_batch_empty: min(shape(x)[1:]) > 0 and 0 not in output_size
outputs:
  y:
    dtype: T
    shape: "[*shape(x)[:2], *output_size]"
define:
  count: pixels_per_adaptive_window(x, output_size)
  y: reduce_sum(adaptive_windows(x, output_size), [4, 5]) / count
accumulated: [y]
gradient:
  read: adaptive_windows(positions(x), output_size)
  x: accumulate(broadcast_to(reshape(dy / count, [*shape(dy), 1, 1]), shape(read)), read, shape(x))
draw:
  x: tensor(any_pooling()["shape"])
  output_size: "[one_of(1, 2, 3, 7, n, (n + 1) // 2, any_int(1, n + 2)) for n in shape(x)[2:]]"
examples:
  - given: {x: [[[[1, 2, 3, 4, 8]]]], output_size: [1, 2], dy: [[[[3, 6]]]]}
    expect: {y: [[[[2, 5]]]]}
    gradient: {x: [[[[1, 1, 3, 2, 2]]]]}
  - given: {x: [[[[2], [4]]]], output_size: [3, 1]}
    expect: {y: [[[[2], [3], [4]]]]}
  - given: {x: [[[[1]]]], output_size: [1, -1]}
    breaks: size_not_negative
