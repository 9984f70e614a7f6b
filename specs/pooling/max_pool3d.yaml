op: max_pool3d
doc: >-
  The largest element in each window of NCDHW volumes. The pads are at the start of each axis and then at the
  end of each. All else is as in max_pool2d.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
attrs:
  kernel_shape: {type: ints}
  strides: {type: ints, default: [1, 1, 1]}
  pads: {type: ints, default: [0, 0, 0, 0, 0, 0]}
  dilations: {type: ints, default: [1, 1, 1], optional: true}
  ceil_mode: {type: bool, default: false, optional: true}
requires:
  five_dims: rank(x) == 5
  kernel_positive: all(length > 0 for length in kernel_shape)
  strides_positive: all(stride > 0 for stride in strides)
  dilations_positive: all(dilation > 0 for dilation in dilations)
assumes:
  three_spatial_axes: len(kernel_shape) == 3 and len(strides) == 3 and len(dilations) == 3 and len(pads) == 6
  pads_below_kernel: all(0 <= pad < length for pad, length in zip(pads, kernel_shape * 2))
  only_batch_empty: min(shape(x)[1:]) > 0
  no_window_skips_the_image: all(pads[i] == 0 or dilations[i] <= shape(x)[2 + i] for i in range(3))
  kernel_fits: >-
    all(span <= size + max(stride, 0) for span, size, stride
    in zip(window_spans(kernel_shape, dilations), padded_sizes(shape(x)[2:], pads), strides))
extensions:
  wide_window: >-
    any(span > size for span, size
    in zip(window_spans(kernel_shape, dilations), padded_sizes(shape(x)[2:], pads)))
outputs:
  y:
    dtype: T
    shape: "[*shape(x)[:2], *window_counts(shape(x)[2:], kernel_shape, strides, pads, dilations, ceil_mode)]"
conventions:
  extreme_gradient:
    first: Of tied pixels in a window, the first in row-major order gets the gradient.
    last: Of tied pixels in a window, the last in row-major order gets the gradient.
    split: Tied pixels in a window share the gradient equally.
    all: Each tied pixel in a window gets all of the gradient.
gradient:
  kept: "[*shape(y), 1, 1, 1]"
  read: pool_windows(positions(x), kernel_shape, strides, pads, dilations, ceil_mode)
  wins: (pool_windows(x, kernel_shape, strides, pads, dilations, ceil_mode) == reshape(y, kept)) & (read > 0)
  x: accumulate(reshape(dy, kept) * winners_share(wins, x, [5, 6, 7], extreme_gradient), read, shape(x))
draw:
  pool: any_pooling(3)
  ceil_mode: one_of(true, true, true, false)
  dilations: "[one_of(1, 2, 2, 3) for length in pool['kernel']]"
  x: tensor(pooled_shape(pool, dilations, wide_window))
  kernel_shape: pool["kernel"]
  strides: pool["strides"]
  pads: pool["pads"]
examples:
  - given: {x: [[[[[1, 6]], [[4, 3]]]]], kernel_shape: [2, 1, 1], dy: [[[[[1, 2]]]]]}
    expect: {y: [[[[[4, 6]]]]]}
    gradient: {x: [[[[[0, 2]], [[1, 0]]]]]}
  - given: {x: [[[[[-2], [-1]]]]], kernel_shape: [1, 2, 1], pads: [0, 1, 0, 0, 0, 0]}
    expect: {y: [[[[[-2], [-1]]]]]}
  - given: {x: [[[[[1]]]]], kernel_shape: [0, 1, 1]}
    breaks: kernel_positive
