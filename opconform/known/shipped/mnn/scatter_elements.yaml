format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: scatter_elements
    check: forward
    route: [model.ScatterElements/NCHW, model.ScatterElements/NHWC, model.ScatterElements/NCHW/4 threads, converter]
    verdicts: [wrong_value, special, crash, corrupted, timeout]
    when: lowest(indices) < 0
    unstable: true
    cause: element-indices-are-not-wrapped
    reason: A negative index is not counted from the end, by the engine or by the converter.
    source: source/geometry/GeometryScatter.cpp, GeometryScatterElements::onCompute
    case:
      inputs:
        x: [1, 2]
        indices: [-1]
        updates: [3]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: scatter_elements
    check: forward
    route: [model.ScatterElements/NCHW, model.ScatterElements/NHWC, model.ScatterElements/NCHW/4 threads, converter]
    verdicts: [wrong_value]
    when: not is_floating(x) and size(updates) > 0 and (reduction == 'mul' or reduction == 'add' and (lowest(x, updates) < 0 or highest(x, updates) >= 2**20))
    severity: intended
    cause: scatter-reduces-integers-as-floats
    reason: A reduction adds or multiplies the bits of int32 as if they were float32.
    source: source/backend/cpu/CPURaster.cpp, CPULoop::onExecute (a comment limits a fused command to float32)
    case:
      inputs:
        x: {dtype: int32, values: [2]}
        indices: [0]
        updates: {dtype: int32, values: [3]}
      attrs: {reduction: mul}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: scatter_elements
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: size(updates) > 0 and (reduction in ['max', 'min'] or reduction != 'none' and 'axis' not in omitted)
    cause: converter-ignores-scatter-reduction
    reason: The converter stops reading attributes at axis, so it misses a reduction after it. It knows neither max nor min.
    source: tools/converter/source/optimizer/onnxextra/OnnxScatterND.cpp, OnnxScatterElementsTransformer
    case:
      inputs:
        x: [1]
        indices: {dtype: int64, values: [0]}
        updates: [2]
      attrs: {axis: 0, reduction: add}
