format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gather_nd
    check: forward
    route: [expr.gather_nd/NHWC, expr.gather_nd/NCHW, expr.gather_nd/NCHW/4 threads, converter, expr.gather_nd/NCHW/fp16]
    verdicts: [wrong_value, special]
    when: lowest(indices) < 0
    cause: gather-nd-does-not-wrap-indices
    reason: The ONNX converter passes GatherND's negative indices on unwrapped, and the op does not wrap them.
    source: tools/converter/source/optimizer/onnxextra/OnnxGather.cpp, OnnxGatherNDTransform, and source/geometry/GeometryGather.cpp, GeometryGatherND. ONNX allows negative indices, and the converter wraps them for Gather and ScatterND
    case:
      inputs:
        x: [1]
        indices: [-1]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gather_nd
    check: forward
    route: [expr.gather_nd/NCHW, expr.gather_nd/NHWC, expr.gather_nd/NCHW/4 threads, converter, expr.gather_nd/NCHW/fp16]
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
    isa: [x86, arm]
    op: gather_nd
    check: forward
    route: [converter]
    verdicts: [wrong_value, special, rejected]
    when: batch_dims > 0 and (size(indices) == 0 or shape(indices)[-1] > 1 and prod(shape(x)[:batch_dims]) > 1)
    cause: converter-offsets-every-coordinate
    reason: With batch_dims the converter adds a batch's offset to every coordinate of an index, and not only to the last.
    source: tools/converter/source/optimizer/onnxextra/OnnxGather.cpp, OnnxGatherNDTransform
    case:
      inputs:
        x: [[[1]], [[2]]]
        indices: {dtype: int64, values: [[0, 0], [0, 0]]}
      attrs: {batch_dims: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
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
    isa: [x86, arm]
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
