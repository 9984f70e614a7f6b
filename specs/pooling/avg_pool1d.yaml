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
  dilations: {type: ints, default: [1], optional: true}
  ceil_mode: {type: bool, default: false, optional: true}
requires:
  three_dims: rank(x) == 3
  kernel_positive: all(length > 0 for length in kernel_shape)
  strides_positive: all(stride > 0 for stride in strides)
  dilations_positive: all(dilation > 0 for dilation in dilations)
assumes:
  one_spatial_axis: len(kernel_shape) == 1 and len(strides) == 1 and len(dilations) == 1 and len(pads) == 2
  pads_below_kernel: all(0 <= pad < length for pad, length in zip(pads, kernel_shape * 2))
  only_batch_empty: min(shape(x)[1:]) > 0
  no_window_skips_the_image: all(pads[i] == 0 or dilations[i] <= shape(x)[2 + i] for i in range(1))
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
  y: reduce_sum(pool_windows(x, kernel_shape, strides, pads, dilations, ceil_mode), [3]) / count
accumulated: [y]
gradient:
  read: pool_windows(positions(x), kernel_shape, strides, pads, dilations, ceil_mode)
  x: accumulate(broadcast_to(reshape(dy / count, [*shape(dy), 1]), shape(read)), read, shape(x))
draw:
  pool: any_pooling(1)
  ceil_mode: one_of(true, true, true, false)
  dilations: "[one_of(1, 2, 2, 3) for length in pool['kernel']]"
  x: tensor(pooled_shape(pool, dilations, wide_window))
  kernel_shape: pool["kernel"]
  strides: pool["strides"]
  pads: pool["pads"]
examples:
  - given: {x: [[[1, 3, 7]]], kernel_shape: [2], dy: [[[4, 8]]]}
    expect: {y: [[[2, 5]]]}
    gradient: {x: [[[2, 6, 4]]]}
  - given: {x: [[[2, 4]]], kernel_shape: [2], pads: [1, 0], count_include_pad: true}
    expect: {y: [[[1, 3]]]}
  - conventions: {ceil_mode_divisor: clipped}
    given:
      {x: [[[3, 6, 9, 12]]], kernel_shape: [3], strides: [2], pads: [1, 1], count_include_pad: true,
      ceil_mode: true}
    expect: {y: [[[3, 9, 6]]]}
  - given: {x: [[[1, 2]]], kernel_shape: [0]}
    breaks: kernel_positive
