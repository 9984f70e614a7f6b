op: resize_bicubic
doc: >-
  Resizes NCHW images to a height and a width with Keys' cubic filter, which reads four pixels along each axis.
  The coordinates are those of resize_nearest, but may lie outside the image. Taps beyond it read the edge, or
  with `exclude_outside` are left out, and the other weights scaled to sum to 1. `antialias` is as in
  resize_bilinear. PyTorch and OpenCV have the default coefficient; Pillow and TensorFlow 2 have -0.5, with
  `exclude_outside`.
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
  cubic_coeff_a: {type: float, default: -0.75, optional: true}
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
  usual_coefficient: -1 <= cubic_coeff_a <= 0
outputs:
  y:
    dtype: T
    shape: "[*shape(x)[:2], *sizes]"
gradient:
  x: >-
    resize_bicubic_gradient(dy, shape(x), coordinate_transformation_mode, cubic_coeff_a, scales, antialias,
    exclude_outside)
draw:
  resizing: any_resizing()
  x: tensor(resizing[0])
  sizes: resizing[1]
  scales: any_scales(shape(x)[2:], sizes)
  antialias: one_of(true, true, true, false)
  exclude_outside: one_of(true, true, true, false)
  cubic_coeff_a: one_of(-0.5, -0.5, -0.5, -0.75, -1)
examples:
  # Halfway between two pixels the weights are -3, 19, 19 and -3, over 32.
  - given:
      {x: [[[[0, 32, 0]]]], sizes: [1, 5], coordinate_transformation_mode: align_corners, dy: [[[[0, 32, 0, 0, 0]]]]}
    expect: {y: [[[[0, 19, 32, 19, 0]]]]}
    gradient: {x: [[[[16, 19, -3]]]]}
  # With -0.5 they are -1, 9, 9 and -1, over 16.
  - given: {x: [[[[16, 0, 32, 0]]]], sizes: [1, 2], cubic_coeff_a: -0.5}
    expect: {y: [[[[6, 18]]]]}
  - given: {x: [[[[17, 0, 34, 0]]]], sizes: [1, 2], cubic_coeff_a: -0.5, exclude_outside: true}
    expect: {y: [[[[7, 18]]]]}
  - given: {x: [[1, 2]], sizes: [1, 4]}
    breaks: four_dims
