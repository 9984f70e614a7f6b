format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reshape
    check: forward
    route: [expr.reshape/NCHW, expr.reshape/NHWC, expr.reshape/NCHW/4 threads, expr.reshape/NCHW/fp16]
    verdicts: [crash]
    when: len(shape) == 0
    cause: reshape-reads-absent-dims
    reason: For an empty shape, shape inference dereferences the absent list of dims.
    source: source/shape/ShapeReshape.cpp, ReshapeComputer::onComputeSize
    case:
      inputs:
        x: 0
      attrs: {shape: []}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reshape
    check: forward
    route: [converter]
    verdicts: [rejected, wrong_shape]
    when: 0 in shape(y) and any(n == 0 and (i >= rank(x) or shape(x)[i] != 0) for i, n in zip(range(rank(y)), shape(y)))
    cause: converter-ignores-allowzero
    reason: The converter ignores allowzero, so a 0 in the shape copies the input's dim.
    source: tools/converter/source/onnx/ReshapeOnnx.cpp, ReshapeOnnx::run
    case:
      inputs:
        x: {shape: [2, 0]}
      attrs: {shape: [0, 3]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reshape
    check: gradient
    route: [expr.reshape/NCHW, expr.reshape/NHWC]
    verdicts: [crash]
    when: len(shape) == 0
    cause: reshape-reads-absent-dims
    reason: For an empty shape, shape inference dereferences the absent list of dims.
    source: source/shape/ShapeReshape.cpp, ReshapeComputer::onComputeSize
    case:
      inputs:
        x: 0
      attrs: {shape: []}
      dy: 0

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reshape
    check: infer
    route: [expr.reshape/NCHW]
    verdicts: [crash]
    when: len(shape) == 0
    cause: reshape-reads-absent-dims
    reason: For an empty shape, shape inference dereferences the absent list of dims.
    source: source/shape/ShapeReshape.cpp, ReshapeComputer::onComputeSize
    case:
      inputs:
        x: 0
      attrs: {shape: []}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reshape
    check: invalid
    route: [expr.reshape/NCHW]
    breaks: at_most_one_inferred
    verdicts: [accepted]
    cause: reshape-inferred-dims-unchecked
    reason: Every -1 but the last is taken as 1.
    source: source/shape/ShapeReshape.cpp, ReshapeComputer
    case:
      inputs:
        x: 0
      attrs: {shape: [-1, -1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reshape
    check: invalid
    route: [expr.reshape/NCHW]
    breaks: size_is_kept
    verdicts: [crash]
    when: len(shape) == 0
    cause: reshape-reads-absent-dims
    reason: For an empty shape, shape inference dereferences the absent list of dims.
    source: source/shape/ShapeReshape.cpp, ReshapeComputer::onComputeSize
    case:
      inputs:
        x: [0, 0]
      attrs: {shape: []}
