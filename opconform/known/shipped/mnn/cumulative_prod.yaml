format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: cumulative_prod
    check: invalid
    route: [expr.cumprod/NCHW]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: cumprod-axis-unchecked
    reason: The axis is used without a check that it is in range.
    source: source/geometry/GeometryCumSum.cpp, onCompute
    link: https://github.com/alibaba/MNN/pull/4697
    case:
      inputs:
        x: 0
      attrs: {axis: 0, exclusive: false, reverse: false}
