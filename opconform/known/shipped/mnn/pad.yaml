format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: pad
    check: forward
    route: [expr.pad/NC4HW4, expr.pad/NCHW, expr.pad/NHWC, model.Padding/NCHW, model.Padding/NC4HW4, model.Padding/NHWC, expr.pad/NCHW/4 threads, model.Padding/NCHW/4 threads, converter, model.Padding/NCHW/fp16, model.Padding/NC4HW4/fp16, expr.pad/NCHW/fp16, expr.pad/NC4HW4/fp16]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    # Axis i is padded, and three merged axes follow it. Neighbours that keep their lengths merge, and vanish if those are 1.
    when: >-
      (mode != 'constant' or constant_value != 0) and size(x) > 0 and size(y) > 0
      and any(max(pads[i], pads[rank(x) + i]) > 0 and shape(x)[i] != shape(y)[i]
      and sum(a or b for a, b in zip(resized[:-1], resized[1:])) >= 3
      for i in range(rank(x) - 3)
      for resized in [[old != new for old, new in zip(shape(x)[i:], shape(y)[i:]) if old != new or old > 1]])
    unstable: true
    cause: pad-fills-only-three-axes
    reason: Only the last three axes, once unpadded ones are merged, are filled properly; earlier ones get zeros or stray values.
    source: source/geometry/GeometryCrop.cpp, GeometryPad::onCompute
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {pads: [0, 0, 0, 0, 1, 1, 1, 1], mode: symmetric}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: pad
    check: forward
    route: [model.Padding/NCHW, model.Padding/NHWC, model.Padding/NC4HW4, model.Padding/NCHW/4 threads, converter, model.Padding/NCHW/fp16, model.Padding/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: size(x) == 0 and size(y) > 0 and constant_value != 0
    cause: pad-of-empty-input-ignores-the-constant
    reason: An empty input is padded with zeros, whatever the constant.
    source: source/geometry/GeometryCrop.cpp, GeometryPad::onCompute
    case:
      inputs:
        x: {shape: [2, 0]}
      attrs: {pads: [0, 0, 0, 2], mode: constant, constant_value: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: pad
    check: forward
    route: [model.Padding/NCHW, model.Padding/NHWC, model.Padding/NC4HW4, model.Padding/NCHW/4 threads, converter, model.Padding/NCHW/fp16, model.Padding/NC4HW4/fp16]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: size(y) > 0 and min(pads) < 0 and max(pads) <= 0
    unstable: true
    cause: pad-that-only-crops-copies-everything
    reason: With no positive pad, the whole input is copied to the smaller output, and runs past its end.
    source: source/geometry/GeometryCrop.cpp, GeometryPad::onCompute. The converter passes ONNX's negative pads on
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {pads: [-1, 0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: pad
    check: forward
    route: [model.Padding/NCHW, model.Padding/NHWC, model.Padding/NC4HW4, model.Padding/NCHW/4 threads, converter, model.Padding/NCHW/fp16, model.Padding/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: size(y) > 0 and any(pads[i] == -pads[rank(x) + i] != 0 for i in range(rank(x)))
    cause: pad-skips-an-axis-that-keeps-its-length
    reason: An axis that is cropped at one end by as much as it is padded at the other is left as it is.
    source: source/geometry/GeometryCrop.cpp, computeOffsetRegion
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {pads: [-1, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: pad
    check: forward
    route: [model.Padding/NCHW, model.Padding/NHWC, model.Padding/NC4HW4, model.Padding/NCHW/4 threads, converter, model.Padding/NCHW/fp16, model.Padding/NC4HW4/fp16]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    # Of the last three merged axes, i is cropped and j is padded. Nearly every such case writes outside the output, even if it passes.
    when: >-
      size(y) > 0 and (mode != 'constant' or constant_value != 0)
      and any(min(pads[i], pads[rank(x) + i]) < 0 < max(pads[j], pads[rank(x) + j]) and i != j
      and shape(x)[i] != shape(y)[i] and shape(x)[j] != shape(y)[j]
      and sum(a or b for a, b in zip(resized[:-1], resized[1:])) < 3
      for i in range(rank(x)) for j in range(rank(x))
      for resized in [[old != new for old, new in zip(shape(x)[min(i, j):], shape(y)[min(i, j):]) if old != new or old > 1]])
    unstable: true
    cause: pad-fills-the-uncropped-length
    reason: The border of one axis is filled over the uncropped length of another, so it overwrites elements or runs past the output.
    source: source/geometry/GeometryCrop.cpp, GeometryPad::onCompute
    case:
      inputs:
        x: [[1, 2, 3], [4, 5, 6]]
      attrs: {pads: [1, 0, 0, -1], constant_value: 7}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: pad
    check: forward
    route: [converter]
    verdicts: [rejected]
    when: mode == 'wrap'
    parts: [conversion]
    severity: intended
    cause: converter-has-no-wrap-mode
    reason: The converter refuses the mode wrap.
    source: tools/converter/source/optimizer/onnxextra/OnnxPad.cpp, OnnxPadTransform
    case:
      inputs:
        x: [1, 2]
      attrs: {pads: [1, 0], mode: wrap}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: pad
    check: forward
    route: [model.Padding/NCHW/fp16, model.Padding/NC4HW4/fp16]
    verdicts: [wrong_value]
    when: mode == 'constant' and abs(constant_value) == inf and max(pads) > 0
    severity: intended
    cause: fp16-store-saturates
    reason: The constant is clamped to ±65504 as it is stored in float16, so it is never infinite.
    source: source/backend/arm82/Arm82OptFunc.cpp, MNNQuantizeFP16
    case:
      inputs:
        x: {dtype: float16, values: [0]}
      attrs: {pads: [0, 1], constant_value: -inf}
