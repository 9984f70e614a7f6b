op: avg_pool3d
doc: >-
  The mean of each window of NCDHW volumes. The pads are at the start of each axis and then at the end of
  each. All else is as in avg_pool2d.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  kernel_shape: {type: ints}
  strides: {type: ints, default: [1, 1, 1]}
  pads: {type: ints, default: [0, 0, 0, 0, 0, 0]}
  count_include_pad: {type: bool, default: false}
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
  ceil_mode_divisor:
    clipped: With count_include_pad, what a window reaches beyond the pads does not count, as in PyTorch.
    whole: With count_include_pad, the whole kernel counts, as in ONNX's reference.
define:
  count: >-
    prod(kernel_shape) if count_include_pad and (not ceil_mode or ceil_mode_divisor == "whole")
    else pixels_per_window(x, kernel_shape, strides, pads, dilations, ceil_mode, count_include_pad)
  y: reduce_sum(pool_windows(x, kernel_shape, strides, pads, dilations, ceil_mode), [5, 6, 7]) / count
accumulated: [y]
gradient:
  read: pool_windows(positions(x), kernel_shape, strides, pads, dilations, ceil_mode)
  x: accumulate(broadcast_to(reshape(dy / count, [*shape(dy), 1, 1, 1]), shape(read)), read, shape(x))
draw:
  pool: any_pooling(3)
  ceil_mode: one_of(true, true, true, false)
  dilations: "[one_of(1, 2, 2, 3) for length in pool['kernel']]"
  x: tensor(pooled_shape(pool, dilations, wide_window))
  kernel_shape: pool["kernel"]
  strides: pool["strides"]
  pads: pool["pads"]
examples:
  - given: {x: [[[[[1, 6]], [[3, 4]]]]], kernel_shape: [2, 1, 1], dy: [[[[[2, 4]]]]]}
    expect: {y: [[[[[2, 5]]]]]}
    gradient: {x: [[[[[1, 2]], [[1, 2]]]]]}
  - given: {x: [[[[[2], [4]]]]], kernel_shape: [1, 2, 1], pads: [0, 1, 0, 0, 0, 0]}
    expect: {y: [[[[[2], [3]]]]]}
  - given: {x: [[[[[1]]]]], kernel_shape: [0, 1, 1]}
    breaks: kernel_positive
