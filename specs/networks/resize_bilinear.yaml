op: resize_bilinear
doc: >-
  Resizes NCHW images to a height and a width by linear interpolation along both, with no antialiasing. The
  coordinates are those of resize_nearest, kept within the image, and the bound allows for their rounding. An
  output next to an infinite pixel has no right answer, nor has one that gives a NaN pixel a weight of zero.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  sizes: {type: ints}
  coordinate_transformation_mode:
    type: str
    choices: [half_pixel, align_corners, asymmetric]
    default: half_pixel
requires:
  four_dims: rank(x) == 4
assumes:
  two_positive_sizes: len(sizes) == 2 and min(sizes) > 0
  only_batch_empty: min(shape(x)[1:]) > 0
outputs:
  y:
    dtype: T
    shape: "[*shape(x)[:2], *sizes]"
gradient:
  x: resize_bilinear_gradient(dy, shape(x), coordinate_transformation_mode)
draw:
  resizing: any_resizing()
  x: tensor(resizing[0])
  sizes: resizing[1]
examples:
  - given: {x: [[[[0, 4]]]], sizes: [1, 4], dy: [[[[1, 4, 8, 2]]]]}
    expect: {y: [[[[0, 1, 3, 4]]]]}
    gradient: {x: [[[[6, 9]]]]}
  - given: {x: [[[[0, 2], [4, 6]]]], sizes: [3, 3], coordinate_transformation_mode: align_corners}
    expect: {y: [[[[0, 1, 2], [2, 3, 4], [4, 5, 6]]]]}
  - given: {x: [[[[0, 4]]]], sizes: [1, 4], coordinate_transformation_mode: asymmetric}
    expect: {y: [[[[0, 2, 4, 4]]]]}
  - given: {x: [[1, 2]], sizes: [1, 4]}
    breaks: four_dims
