format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    op: conv3d_transpose
    check: forward
    route: [model.ConvTranspose3D/NC4HW4, model.ConvTranspose3D/NC4HW4/4 threads]
    verdicts: [rejected, wrong_value, corrupted, crash, timeout]
    when: shape(x)[0] * prod(shape(w)[1:]) * size(y) >= 2 ** 28
    cause: deconv3d-buffer-grows-quadratically
    reason: A buffer holds a copy of the whole output for each image, output channel and tap, so an output of 60,000 elements can need 3 GB, and its size overflows.
    source: source/geometry/GeometryConv3D.cpp, GeometryConvTranspose3D::onCompute
    case:
      inputs:
        x: {shape: [835, 2, 2, 2, 3], values: 1}
        w: {shape: [2, 2, 2, 2, 2], values: 1}
