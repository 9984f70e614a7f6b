op: avg_pool1d
doc: >-
  The mean of each window of signals of shape (batch, channels, length). The pads are at the start and the
  end. All else is as in avg_pool2d.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  kernel_shape: {type: ints}
  strides: {type: ints, default: [1]}
  pads: {type: ints, default: [0, 0]}
  count_include_pad: {type: bool, default: false}
requires:
  three_dims: rank(x) == 3
  kernel_positive: all(length > 0 for length in kernel_shape)
  strides_positive: all(stride > 0 for stride in strides)
assumes:
  one_spatial_axis: len(kernel_shape) == 1 and len(strides) == 1 and len(pads) == 2
  pads_below_kernel: all(0 <= pad < length for pad, length in zip(pads, kernel_shape * 2))
  only_batch_empty: min(shape(x)[1:]) > 0
  kernel_fits: all(kernel_shape[i] <= shape(x)[2 + i] + pads[i] + pads[1 + i] for i in range(1))
outputs:
  y:
    dtype: T
    shape: "[*shape(x)[:2], *window_counts(shape(x)[2:], kernel_shape, strides, pads, [1])]"
define:
  count: prod(kernel_shape) if count_include_pad else pixels_per_window(x, kernel_shape, strides, pads)
  y: reduce_sum(pool_windows(x, kernel_shape, strides, pads), [3]) / count
gradient:
  read: pool_windows(positions(x), kernel_shape, strides, pads)
  x: accumulate(broadcast_to(reshape(dy / count, [*shape(dy), 1]), shape(read)), read, shape(x))
draw:
  pool: any_pooling(1)
  x: tensor(pool["shape"])
  kernel_shape: pool["kernel"]
  strides: pool["strides"]
  pads: pool["pads"]
examples:
  - given: {x: [[[1, 3, 7]]], kernel_shape: [2], dy: [[[4, 8]]]}
    expect: {y: [[[2, 5]]]}
    gradient: {x: [[[2, 6, 4]]]}
  - given: {x: [[[2, 4]]], kernel_shape: [2], pads: [1, 0], count_include_pad: true}
    expect: {y: [[[1, 3]]]}
  - given: {x: [[[1, 2]]], kernel_shape: [0]}
    breaks: kernel_positive
