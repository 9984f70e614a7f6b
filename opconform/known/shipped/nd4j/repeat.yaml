format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: repeat
    check: forward
    route: [SameDiff.Repeat]
    verdicts: [crash]
    severity: bug
    share: 1
    cause: repeat-class-passes-no-arguments
    reason: The class that SameDiff.repeat builds passes neither the counts nor the axis as integer arguments. The shape function reads the last of none, which kills the JVM.
    source: org/nd4j/linalg/api/ops/impl/shape/Repeat.java, the constructors; libnd4j/include/ops/declarable/generic/transforms/repeat.cpp, DECLARE_SHAPE_FN(repeat)
    case:
      inputs:
        x: [1, 2]
      attrs: {repeats: [2, 2], axis: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: repeat
    check: gradient
    route: [SameDiff.Repeat]
    verdicts: [rejected]
    severity: bug
    share: 1
    cause: repeat-gradient-is-its-own-output
    reason: doDiff ignores dy and returns the op's own output as the gradient, and SameDiff then fails to build the gradient's graph.
    source: org/nd4j/linalg/api/ops/impl/shape/Repeat.java, doDiff
    case:
      inputs:
        x: [1, 2]
      attrs: {repeats: [2, 2], axis: 0}
      dy: [1, 1, 1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: repeat
    check: invalid
    route: ["infer: repeat.calculateOutputShape", repeat]
    verdicts: [accepted, crash, corrupted, timeout]
    breaks: axis_in_range
    unstable: true
    cause: repeat-shape-function-checks-nothing
    reason: The shape function writes the size of an axis that is not there.
    source: libnd4j/include/ops/declarable/generic/transforms/repeat.cpp, DECLARE_SHAPE_FN(repeat)
    case:
      inputs:
        x: [1, 2]
      attrs: {repeats: [3], axis: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: repeat
    check: invalid
    route: [repeat, "infer: repeat.calculateOutputShape"]
    verdicts: [accepted, crash, corrupted, timeout]
    breaks: repeats_not_negative
    unstable: true
    cause: repeat-shape-function-checks-nothing
    reason: A negative count is not refused.
    source: libnd4j/include/ops/declarable/generic/transforms/repeat.cpp, DECLARE_SHAPE_FN(repeat)
    case:
      inputs:
        x: [1, 2]
      attrs: {repeats: [2, -1], axis: 0}
