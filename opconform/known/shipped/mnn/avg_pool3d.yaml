format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    op: avg_pool3d
    check: forward
    route: [model.Pooling3D/NC4HW4, model.Pooling3D/NC4HW4/4 threads]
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
    op: avg_pool3d
    check: forward
    route: [model.Pooling3D/NC4HW4, model.Pooling3D/NC4HW4/4 threads]
    verdicts: [wrong_value, special]
    when: max(pads[1:3]) > 0
    cause: average-pool3d-counts-pads-of-two-axes
    reason: The pads of the height and the width count in the divisor, though those of the depth do not.
    source: source/geometry/GeometryPooling3D.cpp, GeometryPooling3D::onCompute
    case:
      inputs:
        x: [[[[[1]]]]]
      attrs: {kernel_shape: [1, 1, 3], pads: [0, 0, 1, 0, 0, 1]}
