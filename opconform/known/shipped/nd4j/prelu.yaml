format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: prelu
    check: gradient
    route: [prelu_bp, prelu_bp/3 threads]
    verdicts: [crash]
    when: size(slope) == 0
    reason: The op divides the length of x by that of the slope, so an empty slope kills the JVM.
    case:
      inputs:
        x: {shape: [1, 0]}
        slope: {shape: [0]}
      dy: {shape: [1, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: prelu
    check: gradient
    route: [prelu_bp, prelu_bp/f, prelu_bp/view, prelu_bp/prefilled, SameDiff.PRelu, prelu_bp/3 threads]
    verdicts: [rejected]
    when: size(x) > 64 * size(slope)
    reason: The op refuses more than 64 elements of x for each slope.
    case:
      inputs:
        x: {shape: [1, 65], values: 1}
        slope: 1
      dy: {shape: [1, 65], values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: prelu
    check: gradient
    route: [prelu_bp, prelu_bp/f, prelu_bp/view, prelu_bp/prefilled, SameDiff.PRelu, prelu_bp/3 threads]
    parts: [dslope]
    verdicts: [special]
    when: any_nan(x)
    reason: NaN fails the test for a negative x, so it is left out of the slope's gradient.
    case:
      inputs:
        x: [[nan]]
        slope: 1
      dy: [[1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: prelu
    check: invalid
    route: ["infer: prelu.calculateOutputShape"]
    breaks: shapes_broadcast
    verdicts: [accepted]
    reason: The shape function copies the shape of x and does not check the slope.
    case:
      inputs:
        x: [[0, 0]]
        slope: [0, 0, 0]
