format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: expand_dims
    check: invalid
    route: [expr.expand_dims/NCHW]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: expand-dims-axis-unchecked
    reason: The axis is used without a check that it is in range.
    source: source/shape/ShapeExpandDims.cpp, ExpandDimsComputer
    case:
      inputs:
        x: 0
      attrs: {axis: 1}
