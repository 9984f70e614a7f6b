format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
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
