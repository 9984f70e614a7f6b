format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: resize_nearest
    check: forward
    verdicts: [wrong_value]
    when: dtype(x) == 'int32' and some(rounded(x, 'float32') != x)
    cause: int32-is-computed-in-float32
    reason: It moves int32 through float32, which keeps only 24 bits.
    source: Experiments; the CPU device's documentation lists INT32 among the precisions that it computes in
    case:
      inputs:
        x: {dtype: int32, values: [[[[16777217]]]]}
      attrs: {sizes: [1, 2]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: resize_nearest
    check: forward
    verdicts: [rejected]
    when: coordinate_transformation_mode == 'half_pixel_symmetric'
    severity: intended
    cause: resize-lacks-half-pixel-symmetric
    reason: The mode half_pixel_symmetric is not supported.
    source: src/frontends/onnx/frontend/src/op/resize.cpp, get_resize_attrs
    case:
      inputs:
        x: [[[[0, 1]]]]
      attrs: {sizes: [1, 4], coordinate_transformation_mode: half_pixel_symmetric}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: resize_nearest
    check: infer
    verdicts: [rejected]
    when: coordinate_transformation_mode == 'half_pixel_symmetric'
    severity: intended
    cause: resize-lacks-half-pixel-symmetric
    reason: The mode half_pixel_symmetric is not supported.
    source: src/frontends/onnx/frontend/src/op/resize.cpp, get_resize_attrs
    case:
      inputs:
        x: [[[[0, 1]]]]
      attrs: {sizes: [1, 4], coordinate_transformation_mode: half_pixel_symmetric}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: resize_nearest
    check: forward
    verdicts: [wrong_value, special]
    when: given(scales) and any(new == old and scale != 1 for old, new, scale in zip(shape(x)[2:], sizes, scales))
    cause: resize-copies-an-axis-that-keeps-its-length
    reason: An axis that keeps its length is copied, although its scale is not 1.
    source: Experiments
    case:
      inputs:
        x: [[[[0, 1]]]]
      attrs: {sizes: [1, 2], scales: [1, 1.25], coordinate_transformation_mode: asymmetric, nearest_mode: floor}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: resize_nearest
    check: invalid
    breaks: four_dims
    verdicts: [accepted]
    cause: resize-sizes-unchecked
    reason: More sizes or scales than the input has axes are not refused.
    source: Experiments
    case:
      inputs:
        x: [[[0, 1]]]
      attrs: {sizes: [1, 2]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: resize_nearest
    check: forward
    verdicts: [rejected]
    when: dtype(x) == 'bool'
    severity: intended
    cause: resize-takes-no-booleans
    reason: Booleans are refused.
    source: The runtime's own message, from Interpolate's check of the element type
    case:
      inputs:
        x: {dtype: bool, values: [[[[true]]]]}
      attrs: {sizes: [1, 2]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: resize_nearest
    check: infer
    verdicts: [rejected]
    when: dtype(x) == 'bool'
    severity: intended
    cause: resize-takes-no-booleans
    reason: Booleans are refused.
    source: The runtime's own message, from Interpolate's check of the element type
    case:
      inputs:
        x: {dtype: bool, values: [[[[true]]]]}
      attrs: {sizes: [1, 2]}
