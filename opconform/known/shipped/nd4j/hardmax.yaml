format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: hardmax
    check: forward
    route: [ismax, ismax/f, ismax/view, ismax/prefilled, ismax/3 threads]
    verdicts: [wrong_value, special]
    when: axis < 0 and size(x) > 1 and (rank(x) == 1 or (rank(x) == 2 and shape(x)[axis] == 1))
    severity: bug
    error: {typical: 1, worst: 1}
    share: 1
    cause: ismax-does-not-wrap-a-negative-axis
    reason: For a vector, a row or a column it reads the size at the unwrapped axis, which at -1 is the rank. So every element of a vector gets a 1.
    source: libnd4j/include/ops/declarable/helpers/cpu/ismax.cpp, ismax_
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: -1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: hardmax
    check: forward
    route: [ismax, ismax/f, ismax/view, ismax/prefilled, ismax/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    severity: edge
    cause: ismax-has-no-empty-case
    reason: An empty input kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/cpu/ismax.cpp, ismax_
    case:
      inputs:
        x: {shape: [0, 2]}
      attrs: {axis: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: hardmax
    check: invalid
    route: [ismax, "infer: ismax.calculateOutputShape"]
    breaks: axis_in_range
    verdicts: [accepted]
    severity: unchecked
    cause: ismax-axis-unchecked
    reason: Neither the op nor its shape function checks the axis.
    source: libnd4j/include/ops/declarable/generic/nn/convo/ismax.cpp, ismax
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {axis: 2}
