format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: prelu
    check: gradient
    route: [prelu_bp, prelu_bp/3 threads]
    verdicts: [crash]
    when: size(slope) == 0
    cause: prelu-bp-divides-by-an-empty-slope
    reason: The op divides the length of x by that of the slope, so an empty slope kills the JVM.
    source: libnd4j/include/ops/declarable/generic/nn/activations/prelu.cpp, prelu_bp
    case:
      inputs:
        x: {shape: [1, 0]}
        slope: {shape: [0]}
      dy: {shape: [1, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: prelu
    check: gradient
    route: [prelu_bp, prelu_bp/f, prelu_bp/view, prelu_bp/prefilled, SameDiff.PRelu, prelu_bp/3 threads]
    verdicts: [rejected]
    when: size(x) > 64 * size(slope)
    severity: intended
    cause: prelu-bp-limits-elements-per-slope
    reason: The op refuses more than 64 elements of x for each slope.
    source: libnd4j/include/ops/declarable/generic/nn/activations/prelu.cpp, prelu_bp ("temporary limitation")
    case:
      inputs:
        x: {shape: [1, 65], values: 1}
        slope: 1
      dy: {shape: [1, 65], values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: prelu
    check: gradient
    route: [prelu_bp, prelu_bp/f, prelu_bp/view, prelu_bp/prefilled, SameDiff.PRelu, prelu_bp/3 threads]
    parts: [dslope]
    verdicts: [special]
    when: any_nan(x)
    cause: prelu-bp-drops-nan
    reason: NaN fails the test for a negative x, so it is left out of the slope's gradient.
    source: libnd4j/include/ops/declarable/helpers/cpu/activations.cpp, preluBP
    case:
      inputs:
        x: [[nan]]
        slope: 1
      dy: [[1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: prelu
    check: invalid
    route: ["infer: prelu.calculateOutputShape"]
    breaks: shapes_broadcast
    verdicts: [accepted]
    cause: generated-shape-function-copies-its-input
    reason: The shape function copies the shape of x and does not check the slope.
    source: libnd4j/include/system/op_boilerplate.h, CONFIGURABLE_OP_IMPL
    case:
      inputs:
        x: [[0, 0]]
        slope: [0, 0, 0]
