op: resize_nearest
doc: >-
  Resizes NCHW images to a height and a width by copying pixels. Output index i reads the coordinate
  (i + 0.5) * old / new - 0.5 (half_pixel), i * (old - 1) / (new - 1) (align_corners; 0 if new is 1) or
  i * old / new (asymmetric), rounded by nearest_mode and kept within the image. Where a coordinate is exactly
  on the boundary between two pixels and the scale is not a power of two, rounding in the kernel can tip it
  over, so the other pixel passes as approximate. pytorch_half_pixel is half_pixel, but 0 if new is 1. With
  `scales`, the sizes are old * scale rounded down, and 1 / scale takes the place of old / new.
  half_pixel_symmetric is half_pixel, shifted so that the centres of the two images meet.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  sizes: {type: ints}
  coordinate_transformation_mode:
    type: str
    choices: [half_pixel, align_corners, asymmetric]
    optional_choices: [pytorch_half_pixel, half_pixel_symmetric]
    default: half_pixel
  nearest_mode:
    type: str
    choices: [round_prefer_floor, round_prefer_ceil, floor, ceil]
    default: round_prefer_floor
  scales: {type: floats, optional: true}
requires:
  four_dims: rank(x) == 4
assumes:
  two_positive_sizes: len(sizes) == 2 and min(sizes) > 0
  only_batch_empty: min(shape(x)[1:]) > 0
  scales_give_sizes: >-
    not given(scales) or
    (len(scales) == 2 and all(sizes[i] <= shape(x)[2 + i] * scales[i] < sizes[i] + 1 for i in [0, 1]))
outputs:
  y:
    dtype: T
    shape: "[*shape(x)[:2], *sizes]"
gradient:
  x: resize_nearest_gradient(dy, shape(x), coordinate_transformation_mode, nearest_mode, scales)
draw:
  resizing: any_resizing()
  x: tensor(resizing[0])
  sizes: resizing[1]
  scales: any_scales(shape(x)[2:], sizes)
  # Half of the cases take the rounding that most libraries pair with the coordinates.
  nearest_mode: >-
    one_of("floor" if coordinate_transformation_mode == "asymmetric" else "round_prefer_ceil",
    one_of("round_prefer_floor", "round_prefer_ceil", "floor", "ceil", "ceil"))
examples:
  - given: {x: [[[[1, 2]]]], sizes: [2, 4], dy: [[[[1, 2, 3, 4], [5, 6, 7, 8]]]]}
    expect: {y: [[[[1, 1, 2, 2], [1, 1, 2, 2]]]]}
    gradient: {x: [[[[14, 22]]]]}
  - given: {x: [[[[1, 2, 3, 4]]]], sizes: [1, 2]}
    expect: {y: [[[[1, 3]]]]}
  - given: {x: [[[[1, 2, 3, 4]]]], sizes: [1, 2], nearest_mode: round_prefer_ceil}
    expect: {y: [[[[2, 4]]]]}
  - given: {x: [[[[1, 2]]]], sizes: [1, 4], coordinate_transformation_mode: asymmetric, nearest_mode: ceil}
    expect: {y: [[[[1, 2, 2, 2]]]]}
  - given:
      {x: [[[[1, 2]]]], sizes: [1, 4], coordinate_transformation_mode: align_corners, nearest_mode: floor}
    expect: {y: [[[[1, 1, 1, 2]]]]}
  - given: {x: [[[[1, 2, 3, 4, 5, 6, 7]]]], sizes: [1, 3], scales: [1, 0.5]}
    expect: {y: [[[[1, 3, 5]]]]}
  - given: {x: [[[[1, 2, 3]]]], sizes: [1, 1], coordinate_transformation_mode: pytorch_half_pixel}
    expect: {y: [[[[1]]]]}
  - given: {x: [[1, 2]], sizes: [1, 4]}
    breaks: four_dims
