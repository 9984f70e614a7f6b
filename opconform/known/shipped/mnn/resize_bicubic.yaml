format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: resize_bicubic
    check: forward
    route: [model.Interp/NC4HW4, model.Interp/NC4HW4/4 threads, converter, model.Interp/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: >-
      some(x != 0) and coordinate_transformation_mode in ['half_pixel', 'pytorch_half_pixel'] and any(old > 1
      and scale > 1 for old, new, scale in zip(shape(x)[2:], sizes, scales if given(scales) else [sizes[i] /
      shape(x)[2 + i] for i in [0, 1]]))
    cause: cubic-truncates-a-negative-coordinate
    reason: The first tap comes from truncating the coordinate and the weights from its floor, so samples before the first pixel read one pixel too far.
    source: source/backend/cpu/CPUResize.hpp, CPUResizeCubicC4
    case:
      inputs: {x: [[[[0, 1]]]]}
      attrs: {sizes: [1, 4]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: resize_bicubic
    check: forward
    route: [model.Interp/NC4HW4, model.Interp/NC4HW4/4 threads, converter, model.Interp/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: >-
      some(x != 0) and cubic_coeff_a != -0.75 and any(old > 1 and ((new > 1 and (old - 1) % (new - 1) != 0) if
      coordinate_transformation_mode == 'align_corners' else (new > 1 and (1 / scale) % 1 != 0) if
      coordinate_transformation_mode == 'asymmetric' else (new > 1 or coordinate_transformation_mode ==
      'half_pixel') and (1 / scale) % 2 != 1) for old, new, scale in zip(shape(x)[2:], sizes, scales if
      given(scales) else [sizes[i] / shape(x)[2 + i] for i in [0, 1]]))
    cause: cubic-ignores-its-coefficient
    reason: The converter stores cubicCoeffA, but the weights are always those of -0.75.
    source: source/backend/cpu/compute/ResizeFunction.cpp, CubicInterpolation2
    case:
      inputs: {x: [[[[0, 1, 0, 0]]]]}
      attrs: {sizes: [1, 1], cubic_coeff_a: -0.5}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: resize_bicubic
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
    op: resize_bicubic
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: antialias and any(new < old or given(scales) and min(scales) < 1 for new, old in zip(sizes, shape(x)[2:]))
    cause: converter-ignores-resize-options
    reason: The converter ignores antialias.
    source: tools/converter/source/onnx/ResizeOnnx.cpp, ResizeOnnx::run
    case:
      inputs:
        x: [[[[8, 0, 0, 0]]]]
      attrs: {sizes: [1, 1], antialias: true}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: resize_bicubic
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: exclude_outside and some(x != 0) and any(old > 1 and (old != new or given(scales)) for old, new in zip(shape(x)[2:], sizes))
    cause: converter-ignores-resize-options
    reason: The converter ignores exclude_outside.
    source: tools/converter/source/onnx/ResizeOnnx.cpp, ResizeOnnx::run
    case:
      inputs:
        x: [[[[8, 0]]]]
      attrs: {sizes: [1, 4], coordinate_transformation_mode: asymmetric, exclude_outside: true}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: resize_bicubic
    check: gradient
    route: [model.Interp/NC4HW4]
    verdicts: [wrong_value, special]
    when: >-
      coordinate_transformation_mode in ['half_pixel', 'pytorch_half_pixel'] and any(old > 1 and scale > 1 for
      old, new, scale in zip(shape(x)[2:], sizes, scales if given(scales) else [sizes[i] / shape(x)[2 + i] for
      i in [0, 1]]))
    cause: cubic-truncates-a-negative-coordinate
    reason: The first tap comes from truncating the coordinate and the weights from its floor, so samples before the first pixel read one pixel too far.
    source: tools/train/source/grad/InterpGrad.cpp, InterpGrad::onGrad
    case:
      inputs: {x: [[[[0, 1]]]]}
      attrs: {sizes: [1, 4]}
      dy: [[[[1, 0, 0, 0]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: resize_bicubic
    check: gradient
    route: [model.Interp/NC4HW4]
    verdicts: [wrong_value, special]
    when: >-
      cubic_coeff_a != -0.75 and any(old > 1 and ((new > 1 and (old - 1) % (new - 1) != 0) if
      coordinate_transformation_mode == 'align_corners' else (new > 1 and (1 / scale) % 1 != 0) if
      coordinate_transformation_mode == 'asymmetric' else (new > 1 or coordinate_transformation_mode ==
      'half_pixel') and (1 / scale) % 2 != 1) for old, new, scale in zip(shape(x)[2:], sizes, scales if
      given(scales) else [sizes[i] / shape(x)[2 + i] for i in [0, 1]]))
    cause: cubic-ignores-its-coefficient
    reason: The converter stores cubicCoeffA, but the weights are always those of -0.75.
    source: tools/train/source/grad/InterpGrad.cpp, CubicInterpolation2
    case:
      inputs: {x: [[[[0, 1, 0, 0]]]]}
      attrs: {sizes: [1, 1], cubic_coeff_a: -0.5}
      dy: [[[[1]]]]
