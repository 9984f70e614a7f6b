format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: argsort
    check: invalid
    route: [expr.sort/NCHW]
    verdicts: [accepted, crash, corrupted, timeout]
    breaks: axis_in_range
    unstable: true
    cause: top-k-axis-unchecked
    reason: The axis is used without a check that it is in range.
    source: source/shape/ShapeTopKV2.cpp, TopKV2SizeComputer
    case:
      inputs:
        x: [3, 1, 2, 0]
      attrs: {axis: -2}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: argsort
    check: forward
    route: [expr.sort/NCHW, expr.sort/NHWC, expr.sort/NCHW/4 threads]
    verdicts: [wrong_value, special]
    when: shape(x)[axis] >= 3 and not distinct_along(x, axis, 0)
    severity: intended
    cause: sort-is-not-stable
    reason: Tied elements come in no fixed order, since the sort is not stable.
    source: source/backend/cpu/CPUTopKV2.cpp, findTopK. docs/pymnn promises no order of ties, and likens argsort to np.argsort, whose default is not stable
    case:
      inputs:
        x: [0, 0, 0, 0]
