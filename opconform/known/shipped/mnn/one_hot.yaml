format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: one_hot
    check: invalid
    route: [expr.one_hot/NCHW]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: one-hot-axis-unchecked
    reason: The axis is used without a check that it is in range.
    source: source/shape/ShapeOneHot.cpp, ShapeOneHot
    case:
      inputs:
        indices: [0]
        values: [0, 1]
      attrs: {depth: 2, axis: 2}
