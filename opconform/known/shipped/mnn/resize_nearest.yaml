format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: resize_nearest
    check: gradient
    route: [model.Interp/NC4HW4]
    verdicts: [wrong_value, special]
    when: any(old > 1 and scale != 1 and (nearest_mode == 'floor') == (coordinate_transformation_mode == 'half_pixel' or (coordinate_transformation_mode == 'pytorch_half_pixel' and new > 1)) for old, new, scale in zip(shape(x)[2:], sizes, scales if given(scales) else [sizes[i] / shape(x)[2 + i] for i in [0, 1]]))
    cause: nearest-gradient-ignores-the-offset
    reason: "The gradient ignores the offset of the coordinate mode: floor gets none, and rounding always half a pixel."
    source: tools/train/source/grad/InterpGrad.cpp, InterpGrad::onGrad
    case:
      inputs:
        x: [[[[0, 0, 0, 0]]]]
      attrs: {sizes: [1, 1], coordinate_transformation_mode: half_pixel, nearest_mode: floor}
      dy: [[[[1]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: resize_nearest
    check: gradient
    route: [model.Interp/NC4HW4]
    verdicts: [wrong_value, special]
    when: any((1 / scale % 2 == 0 if given(scales) else old % (2 * new) == 0) for old, new, scale in zip(shape(x)[2:], sizes, scales if given(scales) else [sizes[i] / shape(x)[2 + i] for i in [0, 1]])) and nearest_mode == 'round_prefer_floor' and coordinate_transformation_mode in ['half_pixel', 'pytorch_half_pixel']
    cause: nearest-gradient-rounds-halves-up
    reason: The gradient rounds a coordinate halfway between two pixels up, where the forward op rounds it down.
    source: tools/train/source/grad/InterpGrad.cpp, InterpGrad::onGrad
    case:
      inputs:
        x: [[[[0], [0]]]]
      attrs: {sizes: [1, 1], coordinate_transformation_mode: half_pixel, nearest_mode: round_prefer_floor}
      dy: [[[[1]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: resize_nearest
    check: forward
    route: [model.Interp/NC4HW4, model.Interp/NC4HW4/4 threads, converter, model.Interp/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: nearest_mode == 'round_prefer_floor' and max(sizes) >= (100 if given(scales) else 500)
    severity: intended
    cause: nearest-rounds-at-0-501
    reason: It rounds with floor(coordinate + 0.499), so a coordinate up to 0.001 past halfway takes the farther pixel.
    source: source/backend/cpu/CPUResize.hpp. The CUDA, OpenCL and Vulkan kernels have the same 0.499
    case:
      inputs:
        x: [[[[0, 1, 0]]]]
      attrs: {sizes: [1, 517], coordinate_transformation_mode: half_pixel}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: resize_nearest
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: nearest_mode in ['ceil', 'round_prefer_ceil'] and any(0 < at < old - 1 and (0 if nearest_mode == 'ceil' else 0.497) < at % 1 < 0.503 for old, new, scale in zip(shape(x)[2:], sizes, scales if given(scales) else [new / old for new, old in zip(sizes, shape(x)[2:])]) for at in [i / scale if coordinate_transformation_mode == 'asymmetric' else i * (old - 1) / max(new - 1, 1) if coordinate_transformation_mode == 'align_corners' else (i + 0.5) / scale - 0.5 for i in range(new)])
    severity: intended
    cause: converter-replaces-the-nearest-mode
    reason: For ceil and round_prefer_ceil the converter prints a warning, and takes round_prefer_floor.
    source: tools/converter/source/onnx/ResizeOnnx.cpp, ResizeOnnx::run
    case:
      inputs:
        x: [[[[1, 2]]]]
      attrs: {sizes: [1, 1], nearest_mode: ceil}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: resize_nearest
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
