op: avg_pool2d
doc: >-
  The mean of each window of NCHW images. The pads, at the top, left, bottom and right, count as zeros with
  count_include_pad and are left out without it. A window that would run past the pads is dropped. With
  ceil_mode it is cut short instead, if it starts before the image ends. So a window that is wider than the
  padded image gives no output without ceil_mode.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  kernel_shape: {type: ints}
  strides: {type: ints, default: [1, 1]}
  pads: {type: ints, default: [0, 0, 0, 0]}
  count_include_pad: {type: bool, default: false}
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
  ceil_mode_divisor:
    clipped: With count_include_pad, what a window reaches beyond the pads does not count, as in PyTorch.
    whole: With count_include_pad, the whole kernel counts, as in ONNX's reference.
define:
  count: >-
    prod(kernel_shape) if count_include_pad and (not ceil_mode or ceil_mode_divisor == "whole")
    else pixels_per_window(x, kernel_shape, strides, pads, dilations, ceil_mode, count_include_pad)
  y: reduce_sum(pool_windows(x, kernel_shape, strides, pads, dilations, ceil_mode), [4, 5]) / count
accumulated: [y]
gradient:
  read: pool_windows(positions(x), kernel_shape, strides, pads, dilations, ceil_mode)
  x: accumulate(broadcast_to(reshape(dy / count, [*shape(dy), 1, 1]), shape(read)), read, shape(x))
draw:
  pool: any_pooling()
  ceil_mode: one_of(true, true, true, false)
  dilations: "[one_of(1, 2, 2, 3) for length in pool['kernel']]"
  x: tensor(pooled_shape(pool, dilations, wide_window))
  kernel_shape: pool["kernel"]
  strides: pool["strides"]
  pads: pool["pads"]
examples:
  - given: {x: [[[[1, 2, 3], [4, 5, 6]]]], kernel_shape: [2, 2], dy: [[[[4, 8]]]]}
    expect: {y: [[[[3, 4]]]]}
    gradient: {x: [[[[1, 3, 2], [1, 3, 2]]]]}
  - given: {x: [[[[2, 4]]]], kernel_shape: [1, 2], pads: [0, 1, 0, 0]}
    expect: {y: [[[[2, 3]]]]}
  - given: {x: [[[[2, 4]]]], kernel_shape: [1, 2], pads: [0, 1, 0, 0], count_include_pad: true}
    expect: {y: [[[[1, 3]]]]}
  - given: {x: [[[[2, 9, 4]]]], kernel_shape: [1, 2], dilations: [1, 2]}
    expect: {y: [[[[3]]]]}
  - conventions: {ceil_mode_divisor: clipped}
    given:
      {x: [[[[2, 4, 8]]]], kernel_shape: [1, 2], strides: [1, 2], count_include_pad: true, ceil_mode: true}
    expect: {y: [[[[3, 8]]]]}
  - conventions: {ceil_mode_divisor: whole}
    given:
      {x: [[[[2, 4, 8]]]], kernel_shape: [1, 2], strides: [1, 2], count_include_pad: true, ceil_mode: true}
    expect: {y: [[[[3, 4]]]]}
  - given: {x: [[[[1, 2]]]], kernel_shape: [0, 2]}
    breaks: kernel_positive
