format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: resize_bilinear
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: coordinate_transformation_mode == 'half_pixel_symmetric' and any(old > 1 and (old != new or given(scales)) for old, new in zip(shape(x)[2:], sizes))
    cause: converter-ignores-resize-options
    reason: The converter does not know half_pixel_symmetric, and silently leaves the mode unset.
    source: tools/converter/source/onnx/ResizeOnnx.cpp, ResizeOnnx::run
    case:
      inputs:
        x: [[[[1, 2, 3]]]]
      attrs: {sizes: [1, 1], coordinate_transformation_mode: half_pixel_symmetric}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: resize_bilinear
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: antialias and any(new < old for new, old in zip(sizes, shape(x)[2:]))
    cause: converter-ignores-resize-options
    reason: The converter ignores antialias.
    source: tools/converter/source/onnx/ResizeOnnx.cpp, ResizeOnnx::run
    case:
      inputs:
        x: [[[[8, 0, 0, 0]]]]
      attrs: {sizes: [1, 1], antialias: true}
