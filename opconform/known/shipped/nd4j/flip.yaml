format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: flip
    check: gradient
    route: [SameDiff.Reverse]
    verdicts: [rejected]
    when: len(axis) == 0
    severity: edge
    cause: reverse-loses-an-empty-list-of-axes
    reason: An empty list of axes is null in the copy of the op that is differentiated.
    source: org/nd4j/linalg/api/ops/impl/transforms/custom/Reverse.java, configureFromArguments
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: []}
      dy: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: flip
    check: invalid
    route: ["infer: reverse.calculateOutputShape"]
    breaks: axes_in_range
    verdicts: [accepted]
    cause: generated-shape-function-copies-its-input
    reason: The shape function does not check the axes.
    source: libnd4j/include/system/op_boilerplate.h, CONFIGURABLE_OP_IMPL
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: [1]}
