op: resize_linear1d
doc: >-
  Resizes NCL signals to a length by linear interpolation. It is resize_bilinear of images with one row.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  sizes: {type: ints}
  coordinate_transformation_mode:
    type: str
    choices: [half_pixel, align_corners, asymmetric]
    optional_choices: [pytorch_half_pixel, half_pixel_symmetric]
    default: half_pixel
  scales: {type: floats, optional: true}
requires:
  three_dims: rank(x) == 3
assumes:
  one_positive_size: len(sizes) == 1 and sizes[0] > 0
  only_batch_empty: min(shape(x)[1:]) > 0
  scales_give_sizes: >-
    not given(scales) or (len(scales) == 1 and sizes[0] <= shape(x)[2] * scales[0] < sizes[0] + 1)
outputs:
  y:
    dtype: T
    shape: "[*shape(x)[:2], *sizes]"
define:
  images: reshape(x, with_inserted(shape(x), 2, 1))
  both_scales: "[1, *scales] if given(scales) else none"
  resized: resize_bilinear(images, [1, *sizes], coordinate_transformation_mode, scales=both_scales)
  y: reshape(resized, [*shape(x)[:2], *sizes])
gradient:
  drows: reshape(dy, with_inserted(shape(dy), 2, 1))
  dimages: resize_bilinear_gradient(drows, shape(images), coordinate_transformation_mode, both_scales)
  x: reshape(dimages, shape(x))
draw:
  # The rows of an image are laid end to end.
  resizing: any_resizing()
  x: tensor([*resizing[0][:2], prod(resizing[0][2:])])
  sizes: "[prod(resizing[1]) if size(x) > 200 else one_of(*[prod(resizing[1])] * 3, any_int(1, 3))]"
  scales: any_scales(shape(x)[2:], sizes)
examples:
  - given: {x: [[[0, 4]]], sizes: [4], dy: [[[1, 4, 8, 2]]]}
    expect: {y: [[[0, 1, 3, 4]]]}
    gradient: {x: [[[6, 9]]]}
  - given: {x: [[[0, 6]]], sizes: [4], coordinate_transformation_mode: align_corners}
    expect: {y: [[[0, 2, 4, 6]]]}
  - given: {x: [[[0, 2, 4, 6, 8]]], sizes: [2], scales: [0.5]}
    expect: {y: [[[1, 5]]]}
  - given: {x: [[1, 2]], sizes: [4]}
    breaks: three_dims
