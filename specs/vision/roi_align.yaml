op: roi_align
doc: >-
  Pools regions of NCHW images to a fixed size, as in Mask R-CNN. Each region is a left, top, right and bottom,
  times `spatial_scale`, in the image that its index names. With half_pixel it is moved back by half a pixel;
  with output_half_pixel it is at least one pixel wide and high. Each bin is the mean or the maximum of
  `sampling_ratio` bilinear samples along each axis, or with 0 of as many as the bin has pixels, rounded up. A
  sample more than one pixel outside is zero. A region whose number of samples depends on rounding has no right
  answer, nor has a flipped one with half_pixel, or the maximum of no samples. The regions have no
  gradient.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  rois: {dtype: T}
  batch_indices: {dtype: int64}
attrs:
  output_height: {type: int, default: 1}
  output_width: {type: int, default: 1}
  sampling_ratio: {type: int, default: 0}
  spatial_scale: {type: float, default: 1}
  coordinate_transformation_mode: {type: str, choices: [half_pixel, output_half_pixel], default: half_pixel}
  mode: {type: str, choices: [avg, max], default: avg, optional: true}
requires:
  four_dims: rank(x) == 4
  four_coordinates: shape(rois)[1:] == [4]
  one_index_per_region: shape(batch_indices) == shape(rois)[:1]
  indices_in_range: all_within(batch_indices, 0, shape(x)[0] - 1)
assumes:
  sizes_positive: output_height > 0 and output_width > 0
  ratio_not_negative: sampling_ratio >= 0
  scale_positive: 0 < spatial_scale < inf
  only_batch_empty: min(shape(x)[1:]) > 0
outputs:
  y:
    dtype: T
    shape: "[shape(rois)[0], shape(x)[1], output_height, output_width]"
conventions:
  roi_max:
    samples: The maximum is of the interpolated samples, as in MMCV.
    terms: It is of each sample's four products of a pixel and its weight, as in ONNX's reference.
gradient:
  x: >-
    roi_align_gradient(dy, x, rois, batch_indices, sampling_ratio, spatial_scale,
    coordinate_transformation_mode, mode)
draw:
  resizing: any_resizing()
  x: tensor(resizing[0])
  # Most often those of a detector's head.
  bins: resizing[1] if prod(resizing[1]) > 1000 else [one_of(1, 2, 2, 3, 7), one_of(1, 2, 3, 3, 7)]
  output_height: bins[0]
  output_width: bins[1]
  sampling_ratio: one_of(0, 0, 1, 2, 2, 3) if prod(bins) < 20000 else 1
  spatial_scale: one_of(1, 0.5, 0.25, 0.0625, any_float(0.1, 2))
  room: max(3000 // (shape(x)[1] * max(output_height, 3) * max(output_width, 3)), 1) if size(x) else 0
  count: min(max(any_length(), shape(x)[0]), 1100 if size(x) and prod(shape(x)[1:]) < 20 else room)
  rois: any_rois(count, shape(x)[2:], spatial_scale)
  batch_indices: integers([count], 0, shape(x)[0] - 1)
  mode: one_of("max", "max", "avg")
examples:
  - given:
      {x: [[[[0, 4], [8, 12]]]], rois: [[0, 0, 2, 2]], batch_indices: [0], output_width: 2, dy: [[[[2, 4]]]]}
    expect: {y: [[[[4, 8]]]]}
    gradient: {x: [[[[1, 2], [1, 2]]]]}
  - given:
      x: [[[[0, 4], [8, 12]]]]
      rois: [[0, 0, 1, 1], [8, 0, 10, 2]]
      batch_indices: [0, 0]
      spatial_scale: 0.5
      coordinate_transformation_mode: output_half_pixel
    expect: {y: [[[[6]]], [[[0]]]]}
  - given: {x: [[[[0, 4, 12]]]], rois: [[0.5, 0, 2.5, 1]], batch_indices: [0], mode: max}
    conventions: {roi_max: samples}
    expect: {y: [[[[8]]]]}
  - given: {x: [[[[0, 4, 12]]]], rois: [[0.5, 0, 2.5, 1]], batch_indices: [0], mode: max}
    conventions: {roi_max: terms}
    expect: {y: [[[[6]]]]}
  - given: {x: [[[[1]]]], rois: [[0, 0, 1, 1]], batch_indices: [1]}
    breaks: indices_in_range
