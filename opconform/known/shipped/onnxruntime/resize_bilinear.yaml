format: 1
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: resize_bilinear
    check: forward
    verdicts: [wrong_value, special]
    when: >-
      given(scales) and sizes == shape(x)[2:] and coordinate_transformation_mode != 'align_corners' and
      any(new > 1 and scale != 1 for new, scale in zip(sizes, scales))
    cause: resize-copies-when-the-size-is-kept
    reason: A result with the shape of the input is a copy of it, whatever the scales.
    source: Experiments
    case:
      inputs: {x: [[[[0, 1]]]]}
      attrs: {sizes: [1, 2], scales: [1, 1.25]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: resize_bilinear
    check: forward
    verdicts: [wrong_value, special]
    when: >-
      antialias and given(scales) and sizes != shape(x)[2:] and coordinate_transformation_mode !=
      'align_corners' and any(1 < old == new and scale != 1 for old, new, scale in zip(shape(x)[2:], sizes,
      scales))
    cause: resize-copies-when-the-size-is-kept
    reason: With antialiasing, an axis that keeps its length is copied, whatever its scale.
    source: Experiments
    case:
      inputs: {x: [[[[0], [1]]]]}
      attrs: {sizes: [2, 3], scales: [1.25, 3], antialias: true}
