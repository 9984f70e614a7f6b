format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: global_avg_pool
    check: forward
    route: [model.Pooling3D/NC4HW4, model.Pooling3D/NC4HW4/4 threads, converter, model.Pooling3D/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: rank(x) == 5 and shape(x)[0] >= 2
    unstable: true
    cause: pool3d-writes-only-the-first-image
    reason: The copy between the two 2-D pools has an offset of 0 for every image of the batch, so only the first image is right.
    source: source/geometry/GeometryPooling3D.cpp, GeometryPooling3D::onCompute
    case:
      inputs:
        x: {shape: [2, 1, 1, 2, 1], values: [1, 2, 3, 4]}
