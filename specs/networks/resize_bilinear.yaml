op: resize_bilinear
doc: >-
  Resizes NCHW images to a height and a width by linear interpolation along both. The
  coordinates are those of resize_nearest, kept within the image, and the bound allows for their rounding. An
  output next to an infinite pixel has no right answer, nor has one that gives a NaN pixel a weight of zero. With
  `antialias`, the filter is 1 / scale times as wide along an axis that shrinks, and its weights are scaled to
  sum to 1. Its taps beyond the image read the edge, or with `exclude_outside` are left out.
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
  antialias: {type: bool, default: false, optional: true}
  exclude_outside: {type: bool, default: false, optional: true}
requires:
  four_dims: rank(x) == 4
assumes:
  two_positive_sizes: len(sizes) == 2 and min(sizes) > 0
  only_batch_empty: min(shape(x)[1:]) > 0
  scales_give_sizes: >-
    not given(scales) or
    (len(scales) == 2 and all(sizes[i] <= shape(x)[2 + i] * scales[i] < sizes[i] + 1 for i in [0, 1]))
  # Without antialiasing it would change nothing.
  excludes_with_antialias: antialias or not exclude_outside
outputs:
  y:
    dtype: T
    shape: "[*shape(x)[:2], *sizes]"
gradient:
  x: >-
    resize_bilinear_gradient(dy, shape(x), coordinate_transformation_mode, scales, antialias, exclude_outside)
draw:
  resizing: any_resizing()
  x: tensor(resizing[0])
  sizes: resizing[1]
  scales: any_scales(shape(x)[2:], sizes)
  antialias: one_of(true, true, true, false)
  exclude_outside: one_of(true, true, true, false) if antialias else false
examples:
  - given: {x: [[[[0, 4]]]], sizes: [1, 4], dy: [[[[1, 4, 8, 2]]]]}
    expect: {y: [[[[0, 1, 3, 4]]]]}
    gradient: {x: [[[[6, 9]]]]}
  - given: {x: [[[[0, 2], [4, 6]]]], sizes: [3, 3], coordinate_transformation_mode: align_corners}
    expect: {y: [[[[0, 1, 2], [2, 3, 4], [4, 5, 6]]]]}
  - given: {x: [[[[0, 4]]]], sizes: [1, 4], coordinate_transformation_mode: asymmetric}
    expect: {y: [[[[0, 2, 4, 4]]]]}
  - given: {x: [[[[0, 2, 4, 6, 8]]]], sizes: [1, 2], scales: [1, 0.5]}
    expect: {y: [[[[1, 5]]]]}
  - given:
      {x: [[[[0, 2, 4, 6, 8]]]], sizes: [1, 2], scales: [1, 0.5], coordinate_transformation_mode: half_pixel_symmetric}
    expect: {y: [[[[2, 6]]]]}
  - given: {x: [[[[8, 0, 16, 0]]]], sizes: [1, 2], antialias: true}
    expect: {y: [[[[6, 6]]]]}
  - given: {x: [[[[7, 0, 14, 0]]]], sizes: [1, 2], antialias: true, exclude_outside: true}
    expect: {y: [[[[5, 6]]]]}
  - given: {x: [[1, 2]], sizes: [1, 4]}
    breaks: four_dims
