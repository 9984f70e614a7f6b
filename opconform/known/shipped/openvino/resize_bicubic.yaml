format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: resize_bicubic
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
    op: resize_bicubic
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
    op: resize_bicubic
    check: forward
    verdicts: [wrong_value, special]
    when: given(scales) and any(new == old and scale != 1 for old, new, scale in zip(shape(x)[2:], sizes, scales))
    cause: resize-copies-an-axis-that-keeps-its-length
    reason: An axis that keeps its length is copied, although its scale is not 1.
    source: Experiments
    case:
      inputs:
        x: [[[[0, 1]]]]
      attrs: {sizes: [1, 2], scales: [1, 1.25], coordinate_transformation_mode: asymmetric}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: resize_bicubic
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
    op: resize_bicubic
    check: forward
    verdicts: [wrong_value, special]
    when: antialias and any(new < old for old, new in zip(shape(x)[2:], sizes))
    cause: resize-ignores-antialias
    reason: antialias has no effect in the modes that the frontend chooses.
    source: Experiments; src/frontends/onnx/frontend/src/op/resize.cpp, get_resize_attrs
    case:
      inputs:
        x: [[[[0, 1, 4, 9]]]]
      attrs: {sizes: [1, 2], antialias: true}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: resize_bicubic
    check: forward
    verdicts: [wrong_value, special]
    when: exclude_outside
    cause: resize-ignores-exclude-outside
    reason: exclude_outside is not read, so taps outside the image repeat its edge.
    source: src/frontends/onnx/frontend/src/op/resize.cpp, get_resize_attrs
    case:
      inputs:
        x: [[[[0, 1]]]]
      attrs: {sizes: [1, 4], exclude_outside: true}
