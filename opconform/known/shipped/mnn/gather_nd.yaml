format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: gather_nd
    check: forward
    route: [expr.gather_nd/NHWC, expr.gather_nd/NCHW, expr.gather_nd/NCHW/4 threads]
    verdicts: [wrong_value, special]
    when: lowest(indices) < 0
    cause: gather-nd-does-not-wrap-indices
    reason: A negative index is not wrapped.
    source: tools/converter/source/optimizer/onnxextra/OnnxGather.cpp, OnnxGatherNDTransform, and source/geometry/GeometryGather.cpp, GeometryGatherND. ONNX allows negative indices, and the converter wraps them for Gather and ScatterND
    case:
      inputs:
        x: [1]
        indices: [-1]

  - backend: mnn
    versions: [3.6.1]
    op: gather_nd
    check: forward
    route: [expr.gather_nd/NCHW, expr.gather_nd/NHWC, expr.gather_nd/NCHW/4 threads]
    verdicts: [wrong_shape]
    when: size(indices) == 0
    cause: gather-nd-shape-of-empty-indices
    reason: With empty indices, the shape is always (0, last dim of x).
    source: source/shape/ShapeGatherND.cpp, GatherNDComputer::onComputeSize
    case:
      inputs:
        x: [0]
        indices: {shape: [0, 1]}

  - backend: mnn
    versions: [3.6.1]
    op: gather_nd
    check: infer
    route: [expr.gather_nd/NCHW]
    verdicts: [wrong_shape]
    when: size(indices) == 0
    cause: gather-nd-shape-of-empty-indices
    reason: With empty indices, the shape is always (0, last dim of x).
    source: source/shape/ShapeGatherND.cpp, GatherNDComputer::onComputeSize
    case:
      inputs:
        x: [0]
        indices: {shape: [0, 1]}

  - backend: mnn
    versions: [3.6.1]
    op: gather_nd
    check: invalid
    route: [expr.gather_nd/NCHW]
    breaks: indices_in_range
    verdicts: [accepted]
    cause: gather-nd-indices-unchecked
    reason: An index out of range gives zeros or another element, not an error.
    source: source/backend/cpu/CPURaster.cpp, CPULoop, which checks only the flat offset
    case:
      inputs:
        x: [0]
        indices: [1]
