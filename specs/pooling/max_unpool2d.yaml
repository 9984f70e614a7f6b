op: max_unpool2d
doc: >-
  Puts each pixel of pooled NCHW images back where its index says, among zeros. As in ONNX, an index counts
  through the whole result in row-major order. The result has the least shape that max_pool2d with these
  attributes takes to the shape of x, unless output_shape gives its four dims.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  indices: {dtype: int64}
attrs:
  kernel_shape: {type: ints}
  strides: {type: ints, default: [1, 1]}
  pads: {type: ints, default: [0, 0, 0, 0]}
  output_shape: {type: ints, optional: true}
requires:
  four_dims: rank(x) == 4
  shapes_match: shape(indices) == shape(x)
  indices_in_range: >-
    all_within(indices, 0, prod(output_shape if given(output_shape)
    else [*shape(x)[:2], *covered_sizes(shape(x)[2:], kernel_shape, strides, pads)]) - 1)
assumes:
  two_spatial_axes: len(kernel_shape) == 2 and len(strides) == 2 and len(pads) == 4
  strides_positive: min(strides) > 0
  pads_below_kernel: all(0 <= pad < length for pad, length in zip(pads, kernel_shape * 2))
  only_batch_empty: min(*shape(x)[1:], *covered_sizes(shape(x)[2:], kernel_shape, strides, pads)) > 0
  output_pools_to_x: >-
    not given(output_shape) or len(output_shape) == 4
    and shape(x) == [*output_shape[:2], *window_counts(output_shape[2:], kernel_shape, strides, pads, [1, 1])]
  written_once: distinct(values(indices))
outputs:
  y:
    dtype: T
    shape: >-
      output_shape if given(output_shape)
      else [*shape(x)[:2], *covered_sizes(shape(x)[2:], kernel_shape, strides, pads)]
gradient:
  x: take(reshape(dy, [size(dy)]), indices, 0)
draw:
  pool: any_pooling()
  kernel_shape: pool["kernel"]
  strides: pool["strides"]
  pads: pool["pads"]
  output_shape: pool["shape"]
  counts: window_counts(pool["shape"][2:], kernel_shape, strides, pads, [1, 1])
  image: output_shape[2:] if given(output_shape) else covered_sizes(counts, kernel_shape, strides, pads)
  x: tensor([*pool["shape"][:2], *counts])
  indices: any_winners(shape(x), image, kernel_shape, strides, pads)
examples:
  - given:
      x: [[[[5, 6]], [[7, 8]]]]
      indices: [[[[1, 2]], [[4, 7]]]]
      kernel_shape: [1, 2]
      strides: [1, 2]
      dy: [[[[1, 2, 3, 4]], [[5, 6, 7, 8]]]]
    expect: {y: [[[[0, 5, 6, 0]], [[7, 0, 0, 8]]]]}
    gradient: {x: [[[[2, 3]], [[5, 8]]]]}
  - given:
      {x: [[[[5]]]], indices: [[[[1]]]], kernel_shape: [1, 2], strides: [1, 2], output_shape: [1, 1, 1, 3]}
    expect: {y: [[[[0, 5, 0]]]]}
  - given: {x: [[[[5]]]], indices: [[[[2]]]], kernel_shape: [1, 2]}
    breaks: indices_in_range
