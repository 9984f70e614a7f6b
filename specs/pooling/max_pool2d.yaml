op: max_pool2d
doc: >-
  The largest pixel in each window of NCHW images; NaN if any is NaN. The pads, at the top, left, bottom and
  right, never win. A window that would run past the pads is dropped. With ceil_mode it is cut short instead,
  if it starts before the image ends. So a window that is wider than the padded image gives no output without
  ceil_mode.
types:
  T: [floating, integer]
inputs:
  x: {dtype: T}
attrs:
  kernel_shape: {type: ints}
  strides: {type: ints, default: [1, 1]}
  pads: {type: ints, default: [0, 0, 0, 0]}
  dilations: {type: ints, default: [1, 1], optional: true}
  ceil_mode: {type: bool, default: false, optional: true}
requires:
  four_dims: rank(x) == 4
  kernel_positive: all(length > 0 for length in kernel_shape)
  strides_positive: all(stride > 0 for stride in strides)
  dilations_positive: all(dilation > 0 for dilation in dilations)
assumes:
  two_spatial_axes: len(kernel_shape) == 2 and len(strides) == 2 and len(dilations) == 2 and len(pads) == 4
  pads_below_kernel: all(0 <= pad < length for pad, length in zip(pads, kernel_shape * 2))
  only_batch_empty: min(shape(x)[1:]) > 0
  no_window_skips_the_image: all(pads[i] == 0 or dilations[i] <= shape(x)[2 + i] for i in range(2))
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
  kept: "[*shape(y), 1, 1]"
  read: pool_windows(positions(x), kernel_shape, strides, pads, dilations, ceil_mode)
  wins: (pool_windows(x, kernel_shape, strides, pads, dilations, ceil_mode) == reshape(y, kept)) & (read > 0)
  x: accumulate(reshape(dy, kept) * winners_share(wins, x, [4, 5], extreme_gradient), read, shape(x))
draw:
  pool: any_pooling()
  ceil_mode: one_of(true, true, true, false)
  dilations: "[one_of(1, 2, 2, 3) for length in pool['kernel']]"
  x: tensor(pooled_shape(pool, dilations, wide_window))
  kernel_shape: pool["kernel"]
  strides: pool["strides"]
  pads: pool["pads"]
examples:
  - given: {x: [[[[1, 6, 2], [4, 3, 5]]]], kernel_shape: [2, 2], dy: [[[[1, 2]]]]}
    expect: {y: [[[[6, 6]]]]}
    gradient: {x: [[[[0, 3, 0], [0, 0, 0]]]]}
  - given: {x: [[[[-1, -2, -3, -4]]]], kernel_shape: [1, 2], strides: [1, 2], pads: [0, 1, 0, 0]}
    expect: {y: [[[[-1, -2]]]]}
  - conventions: {extreme_gradient: last}
    given: {x: [[[[0, 0]]]], kernel_shape: [1, 3], pads: [0, 0, 0, 1], dy: [[[[4]]]]}
    gradient: {x: [[[[0, 4]]]]}
  - given: {x: [[[[1, 9, 2, 3]]]], kernel_shape: [1, 2], dilations: [1, 2]}
    expect: {y: [[[[2, 9]]]]}
  - given: {x: [[[[1, 2, -3]]]], kernel_shape: [2, 2], strides: [2, 2], ceil_mode: true}
    expect: {y: [[[[2, -3]]]]}
  - given: {x: [[[[1, 2]]]], kernel_shape: [1, 2], strides: [1, 0]}
    breaks: strides_positive
