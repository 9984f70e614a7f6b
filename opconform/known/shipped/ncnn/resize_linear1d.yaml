format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: resize_linear1d
    check: forward
    verdicts: [wrong_value, special]
    when: given(scales) and sizes == shape(x)[2:] and max(scales) > 1 and coordinate_transformation_mode != 'align_corners'
    severity: intended
    cause: interp-skips-an-equal-size
    reason: Interp does not resample where the size stays the same, even if a scale other than 1 moves the samples.
    source: src/layer/interp.cpp, Interp::is_identity_resize and linear_coeffs
    case:
      inputs:
        x: [[[1, 2]]]
      attrs: {sizes: [2], scales: [1.25]}
