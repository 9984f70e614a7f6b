format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: cumulative_sum
    check: invalid
    route: [expr.cumsum/NCHW]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: cumsum-wraps-any-axis
    reason: The axis is not checked to be in range.
    source: source/geometry/GeometryCumSum.cpp, onCompute
    case:
      inputs:
        x: [0]
      attrs: {axis: 1, exclusive: false, reverse: false}
