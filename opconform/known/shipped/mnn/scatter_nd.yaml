format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: scatter_nd
    check: forward
    route: [model.ScatterNd/NCHW, model.ScatterNd/NHWC, model.ScatterNd/NCHW/4 threads, converter]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: size(updates) > 0 and prod(shape(updates)[shape(indices)[-1]:]) != prod(shape(x)[shape(indices)[-1]:])
    unstable: true
    cause: scatter-nd-slice-size-from-wrong-dims
    reason: The size of a slice is taken from the wrong dims of updates, so too little or too much is copied.
    source: source/geometry/GeometryScatter.cpp, GeometryScatterNd::onCompute
    case:
      inputs:
        x: [0, 0]
        indices: [[[0], [1]]]
        updates: [[0, 1]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: scatter_nd
    check: forward
    route: [model.ScatterNd/NCHW, model.ScatterNd/NHWC, model.ScatterNd/NCHW/4 threads]
    verdicts: [wrong_value]
    when: not is_floating(x) and size(updates) > 0 and (reduction == 'mul' or reduction == 'add' and (lowest(x, updates) < 0 or highest(x, updates) >= 2**20))
    severity: intended
    cause: scatter-reduces-integers-as-floats
    reason: A reduction adds or multiplies the bits of int32 as if they were float32.
    source: source/backend/cpu/CPURaster.cpp, CPULoop::onExecute (a comment limits a fused command to float32)
    case:
      inputs:
        x: {dtype: int32, values: [2]}
        indices: [[0]]
        updates: {dtype: int32, values: [3]}
      attrs: {reduction: mul}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: scatter_nd
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: reduction != 'none' and size(updates) > 0
    cause: converter-ignores-scatter-reduction
    reason: The converter ignores ScatterND's reduction, so updates replace the elements.
    source: tools/converter/source/optimizer/onnxextra/OnnxScatterND.cpp, OnnxScatterNdTransformer
    case:
      inputs:
        x: [1]
        indices: {dtype: int64, values: [[0]]}
        updates: [2]
      attrs: {reduction: add}
