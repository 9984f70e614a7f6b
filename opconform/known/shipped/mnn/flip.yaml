format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: flip
    check: forward
    route: [expr.reverse/NCHW, expr.reverse/NHWC, expr.reverse/NCHW/4 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: min(axis) < 0
    unstable: true
    reason: A negative axis is not wrapped, so the copy strays out of bounds.
    case:
      inputs:
        x: [1]
      attrs: {axis: [-1]}

  - backend: mnn
    versions: [3.6.1]
    op: flip
    check: invalid
    route: [expr.reverse/NCHW]
    breaks: axes_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    reason: The axis is used without a check that it is in range.
    case:
      inputs:
        x: 0
      attrs: {axis: [0]}
