format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: one_hot
    check: forward
    route: [converter]
    verdicts: [wrong_value, special, wrong_shape]
    when: "'axis' in omitted"
    cause: converter-one-hot-default-axis
    reason: Without the attribute the converter takes axis 0, where ONNX has -1.
    source: tools/converter/source/optimizer/onnxextra/OnnxOneHot.cpp, OnnxOneHotTransform
    case:
      inputs:
        indices: {dtype: int64, values: [0]}
        values: [0, 1]
      attrs: {depth: 2}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: one_hot
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: some((indices < 0) & (indices >= -depth)) and values(inputs[1])[0] != values(inputs[1])[1]
    cause: converter-one-hot-does-not-wrap-indices
    reason: The converter passes negative indices on as they are, and the kernel sets nothing for them.
    source: tools/converter/source/optimizer/onnxextra/OnnxOneHot.cpp, OnnxOneHotTransform
    case:
      inputs:
        indices: {dtype: int64, values: [-1]}
        values: [0, 1]
      attrs: {depth: 2, axis: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: one_hot
    check: invalid
    route: [expr.one_hot/NCHW]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: one-hot-axis-unchecked
    reason: The axis is used without a check that it is in range.
    source: source/shape/ShapeOneHot.cpp, ShapeOneHot
    case:
      inputs:
        indices: [0]
        values: [0, 1]
      attrs: {depth: 2, axis: 2}
