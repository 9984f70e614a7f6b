format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: avg_pool3d
    check: forward
    route: [model.Pooling3D/NC4HW4, model.Pooling3D/NC4HW4/4 threads, converter, model.Pooling3D/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: shape(x)[0] >= 2
    unstable: true
    cause: pool3d-writes-only-the-first-image
    reason: The copy between the two 2-D pools has an offset of 0 for every image of the batch, so only the first image is right.
    source: source/geometry/GeometryPooling3D.cpp, GeometryPooling3D::onCompute
    case:
      inputs:
        x: {shape: [2, 1, 1, 2, 1], values: [1, 2, 3, 4]}
      attrs: {kernel_shape: [1, 2, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: avg_pool3d
    check: forward
    route: [model.Pooling3D/NC4HW4, model.Pooling3D/NC4HW4/4 threads, model.Pooling3D/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: max(pads[1:3]) > 0
    cause: average-pool3d-counts-pads-of-two-axes
    reason: The pads of the height and the width count in the divisor, though those of the depth do not.
    source: source/geometry/GeometryPooling3D.cpp, GeometryPooling3D::onCompute
    case:
      inputs:
        x: [[[[[1]]]]]
      attrs: {kernel_shape: [1, 1, 3], pads: [0, 0, 1, 0, 0, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: avg_pool3d
    check: forward
    route: [converter]
    verdicts: [crash]
    when: "'strides' in omitted or 'pads' in omitted"
    cause: converter-pool3d-has-no-defaults
    reason: A 3-D pool without the attribute strides or pads gets none, and its shape reads them through a null pointer.
    source: tools/converter/source/optimizer/onnxextra/OnnxPooling.cpp, setUp3DPooling, and source/shape/ShapePool3D.cpp
    case:
      inputs:
        x: [[[[[1, 2, 3]]]]]
      attrs: {kernel_shape: [1, 1, 1], strides: [1, 1, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: avg_pool3d
    check: forward
    route: [converter]
    verdicts: [wrong_value, special, wrong_shape]
    when: given(dilations) and any(d > 1 and k > 1 for d, k in zip(dilations, kernel_shape))
    cause: converter-ignores-pool-dilations
    reason: The converter ignores a pool's dilations.
    source: tools/converter/source/optimizer/onnxextra/OnnxPooling.cpp, OnnxPoolingTransform
    case:
      inputs:
        x: [[[[[1, 2, 3]]]]]
      attrs: {kernel_shape: [1, 1, 2], strides: [1, 1, 1], pads: [0, 0, 0, 0, 0, 0], dilations: [1, 1, 2]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: avg_pool3d
    check: forward
    route: [converter]
    verdicts: [wrong_shape, rejected]
    when: any(max((size + 2 * pad - k) // s + 1, int(size + 2 * pad - k > -s)) != n or n == 0 for size, pad, k, s, n in zip(shape(x)[2:], pads[:3], kernel_shape, strides, shape(y)[2:]))
    cause: converter-pool3d-drops-attributes
    reason: A 3-D pool keeps only its kernel, strides and first three pads. So the end pads and ceil_mode are lost.
    source: tools/converter/source/optimizer/onnxextra/OnnxPooling.cpp, setUp3DPooling
    case:
      inputs:
        x: [[[[[1, 2, 3]]]]]
      attrs: {kernel_shape: [1, 1, 2], strides: [1, 1, 1], pads: [0, 0, 0, 0, 0, 1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: avg_pool3d
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: count_include_pad and (max(pads[0], pads[3]) > 0 or pads[1:3] != pads[4:])
    cause: converter-pool3d-drops-attributes
    reason: A 3-D pool keeps only its kernel, strides and first three pads. So count_include_pad and the end pads are lost.
    source: tools/converter/source/optimizer/onnxextra/OnnxPooling.cpp, setUp3DPooling
    case:
      inputs:
        x: [[[[[2]]]]]
      attrs: {kernel_shape: [2, 1, 1], strides: [1, 1, 1], pads: [1, 0, 0, 1, 0, 0], count_include_pad: true}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: avg_pool3d
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: not count_include_pad and max(pads[1:3]) > 0
    cause: average-pool3d-counts-pads-of-two-axes
    reason: The pads of the height and the width count in the divisor, though those of the depth do not.
    source: source/geometry/GeometryPooling3D.cpp, GeometryPooling3D::onCompute
    case:
      inputs:
        x: [[[[[2]]]]]
      attrs: {kernel_shape: [1, 1, 2], strides: [1, 1, 1], pads: [0, 0, 1, 0, 0, 1]}
