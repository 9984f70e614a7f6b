format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: unique
    check: forward
    route: [model.Unique/NCHW, model.Unique/NCHW/4 threads, converter]
    verdicts: [rejected]
    when: size(x) == 0
    cause: unique-refuses-an-empty-input
    reason: An empty input has no memory, which inference takes for contents that are not known yet.
    source: source/shape/ShapeUnique.cpp, ShapeUnique::onComputeSize
    case:
      inputs:
        x: {shape: [0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: unique
    check: infer
    route: [model.Unique/NCHW]
    verdicts: [rejected]
    when: size(x) == 0
    cause: unique-refuses-an-empty-input
    reason: An empty input has no memory, which inference takes for contents that are not known yet.
    source: source/shape/ShapeUnique.cpp, ShapeUnique::onComputeSize
    case:
      inputs:
        x: {shape: [0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: unique
    check: forward
    route: [model.Unique/NCHW, model.Unique/NCHW/4 threads, converter]
    verdicts: [wrong_value, special, wrong_shape]
    when: is_floating(x) and some((x < 0) & (x > lowest(x))) or is_floating(x) and some((x == 0) & (1 / x < 0))
    cause: unique-compares-floats-as-integers
    reason: Floats are compared by their bits as int32, so negative ones come in descending order and -0 differs from 0.
    source: source/backend/cpu/CPUUnique.cpp, CPUUnique::onExecute
    case:
      inputs:
        x: [-2, -1]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: unique
    check: forward
    route: [converter]
    verdicts: [wrong_value, special, wrong_shape]
    when: given(axis) and rank(x) > 1 or not sorted and size(x) > 1
    severity: intended
    cause: converter-ignores-unique-options
    reason: The converter prints that it supports neither axis nor sorted=0, and goes on without them.
    source: tools/converter/source/onnx/UniqueOnnx.cpp, UniqueOnnx::run
    case:
      inputs:
        x: [2, 1]
      attrs: {sorted: false}
