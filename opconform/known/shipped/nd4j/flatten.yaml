format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: flatten
    check: invalid
    route: [flatten_2d, "infer: flatten_2d.calculateOutputShape", "infer: Flatten2D.calculateOutputDataTypes"]
    verdicts: [accepted, crash, corrupted, timeout]
    breaks: axis_in_range
    cause: flatten-axis-unchecked
    reason: The axis is not checked, and sizes are read from outside the shape.
    source: libnd4j/include/ops/declarable/generic/shape/flatten_2d.cpp, DECLARE_SHAPE_FN(flatten_2d)
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: 2}
