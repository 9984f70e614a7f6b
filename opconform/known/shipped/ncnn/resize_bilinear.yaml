format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: resize_bilinear
    check: forward
    verdicts: [wrong_value, special]
    when: given(scales) and any(sizes[i] == shape(x)[2 + i] > 1 and scales[i] > 1 for i in range(2)) and coordinate_transformation_mode != 'align_corners'
    severity: intended
    cause: interp-skips-an-equal-size
    reason: Interp does not resample where the size stays the same, even if a scale other than 1 moves the samples.
    source: src/layer/interp.cpp, Interp::is_identity_resize and linear_coeffs
    case:
      inputs:
        x: [[[[1, 2]]]]
      attrs: {sizes: [1, 2], scales: [1, 1.25]}
