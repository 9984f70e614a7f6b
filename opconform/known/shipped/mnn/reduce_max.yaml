format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: reduce_max
    check: forward
    route: [expr.reduce_max/NCHW, expr.reduce_max/NHWC, expr.reduce_max/NCHW/4 threads]
    verdicts: [special]
    when: any_nan(x)
    reason: The running maximum keeps NaN from one side only, so a NaN can be dropped.
    case:
      inputs:
        x: [0, nan]
      attrs: {axes: [0], keepdims: false}

  - backend: mnn
    versions: [3.6.1]
    op: reduce_max
    check: gradient
    route: [expr.reduce_max/NCHW, expr.reduce_max/NHWC]
    verdicts: [wrong_value, special]
    when: size(y) >= 2
    reason: The gradient is divided by the number of winners in the whole tensor, not in each reduced slice.
    case:
      inputs:
        x: [[0, 0]]
      attrs: {axes: [0], keepdims: false}
      dy: [0, 1]

  - backend: mnn
    versions: [3.6.1]
    op: reduce_max
    check: invalid
    route: [expr.reduce_max/NCHW]
    breaks: axes_distinct
    verdicts: [accepted]
    reason: Shape inference does not check for a repeated axis.
    case:
      inputs:
        x: [0]
      attrs: {axes: [0, 0], keepdims: false}

  - backend: mnn
    versions: [3.6.1]
    op: reduce_max
    check: invalid
    route: [expr.reduce_max/NCHW]
    breaks: axes_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    reason: The axes are used without a check that they are in range.
    case:
      inputs:
        x: 0
      attrs: {axes: [0]}
