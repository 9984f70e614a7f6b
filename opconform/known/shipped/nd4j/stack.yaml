format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: stack
    check: invalid
    route: [stack]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    when: axis < 0
    unstable: true
    cause: stack-axis-unchecked-from-below
    reason: The op first runs its shape function, which does not check a negative axis and writes outside its list of sizes.
    source: libnd4j/include/ops/declarable/generic/transforms/stack.cpp, DECLARE_SHAPE_FN(stack)
    case:
      inputs:
        xs:
          - [1, 2]
      attrs: {axis: -3}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: stack
    check: invalid
    route: ["infer: stack.calculateOutputShape"]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    when: axis < 0
    unstable: true
    cause: stack-axis-unchecked-from-below
    reason: The shape function does not check a negative axis, and inserts the new size outside its list of sizes.
    source: libnd4j/include/ops/declarable/generic/transforms/stack.cpp, DECLARE_SHAPE_FN(stack)
    case:
      inputs:
        xs:
          - [1, 2]
      attrs: {axis: -3}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: stack
    check: invalid
    route: ["infer: stack.calculateOutputShape"]
    breaks: shapes_match
    verdicts: [accepted]
    cause: stack-shape-function-reads-one-input
    reason: The shape function looks only at the first input.
    source: libnd4j/include/ops/declarable/generic/transforms/stack.cpp, DECLARE_SHAPE_FN(stack)
    case:
      inputs:
        xs:
          - [1]
          - [2, 3]
      attrs: {axis: 0}
