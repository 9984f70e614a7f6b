op: lp_pool3d
doc: >-
  The p-norm of each window of NCDHW volumes. The pads are at the start of each axis and then at the end of
  each. All else is as in lp_pool2d.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  kernel_shape: {type: ints}
  strides: {type: ints, default: [1, 1, 1]}
  pads: {type: ints, default: [0, 0, 0, 0, 0, 0]}
  p: {type: int, default: 2}
  dilations: {type: ints, default: [1, 1, 1], optional: true}
  ceil_mode: {type: bool, default: false, optional: true}
requires:
  five_dims: rank(x) == 5
  kernel_positive: all(length > 0 for length in kernel_shape)
  strides_positive: all(stride > 0 for stride in strides)
  dilations_positive: all(dilation > 0 for dilation in dilations)
assumes:
  three_spatial_axes: len(kernel_shape) == 3 and len(strides) == 3 and len(dilations) == 3 and len(pads) == 6
  p_positive: p > 0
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
define:
  powers: reduce_sum(pool_windows(abs(x) ** p, kernel_shape, strides, pads, dilations, ceil_mode), [5, 6, 7])
  y: powers ** (1 / p)
gradient:
  read: pool_windows(positions(x), kernel_shape, strides, pads, dilations, ceil_mode)
  shares: broadcast_to(reshape(dy * powers ** (1 / p - 1), [*shape(dy), 1, 1, 1]), shape(read))
  slope: between(where(x > 0, 1, -1), where(x < 0, -1, 1)) * abs(x) ** (p - 1)
  x: accumulate(shares, read, shape(x)) * slope
draw:
  pool: any_pooling(3)
  ceil_mode: one_of(true, true, true, false)
  dilations: "[one_of(1, 2, 2, 3) for length in pool['kernel']]"
  x: tensor(pooled_shape(pool, dilations, wide_window), -1000, 1000)
  kernel_shape: pool["kernel"]
  strides: pool["strides"]
  pads: pool["pads"]
  p: one_of(1, 2, 2, 3, 4)
examples:
  - given: {x: [[[[[3, 0]], [[-4, 2]]]]], kernel_shape: [2, 1, 1], dy: [[[[[10, 1]]]]]}
    expect: {y: [[[[[5, 2]]]]]}
    gradient: {x: [[[[[6, 0]], [[-8, 1]]]]]}
  - given: {x: [[[[[1]]]]], kernel_shape: [0, 1, 1]}
    breaks: kernel_positive
