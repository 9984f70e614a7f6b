format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gather_elements
    check: forward
    route: [model.GatherElements/NCHW, model.GatherElements/NHWC, model.GatherElements/NCHW/4 threads, converter, model.GatherElements/NCHW/fp16]
    verdicts: [wrong_value, special, crash, corrupted, timeout]
    when: lowest(indices) < 0
    cause: element-indices-are-not-wrapped
    reason: A negative index is not counted from the end, by the engine or by the converter.
    source: source/geometry/GeometryGather.cpp, GeometryGatherElements::onCompute
    case:
      inputs:
        x: [1]
        indices: [-1]
