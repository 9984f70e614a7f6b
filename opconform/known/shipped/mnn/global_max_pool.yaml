format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: global_max_pool
    check: forward
    route: [model.Pooling3D/NC4HW4, model.Pooling3D/NC4HW4/4 threads, converter]
    verdicts: [wrong_value, special]
    when: some(row_max(x, range(2, rank(x))) < -2 ** 24)
    cause: max-pool-starts-from-minus-2-to-the-24
    reason: The maximum starts from -16777216, so no result is below that.
    source: source/backend/cpu/CPUPool.hpp, poolingMax
    case:
      inputs:
        x: {shape: [1, 1, 1], values: -100000000}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: global_max_pool
    check: forward
    route: [model.Pooling3D/NC4HW4, model.Pooling3D/NC4HW4/4 threads, converter]
    verdicts: [special]
    when: any_nan(x)
    severity: intended
    cause: max-pool-drops-nan
    reason: The running maximum keeps NaN from one side only, so a NaN can be dropped.
    source: source/backend/cpu/CPUPool.hpp, poolingMax. ONNX's GlobalMaxPool, which this op stands for, leaves NaN open
    case:
      inputs:
        x: {shape: [1, 1, 3], values: [0, nan, 0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: global_max_pool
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
