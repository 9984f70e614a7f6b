format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: relu
    check: forward
    route: [expr.relu/NCHW, expr.relu/NC4HW4, expr.relu/NHWC, expr.relu/NCHW/4 threads]
    verdicts: [special]
    when: any_nan(x)
    reason: NaN gives 0, because MNNReluWithSlopeChannel chooses by comparisons that NaN fails.
    case:
      inputs:
        x: [nan]

  - backend: mnn
    versions: [3.6.1]
    op: relu
    check: forward
    route: [expr.relu/NCHW, expr.relu/NC4HW4, expr.relu/NHWC, expr.relu/NCHW/4 threads]
    verdicts: [special]
    when: lowest(x) == -inf
    reason: Negative inputs are multiplied by a slope of 0, so -inf gives NaN, not 0.
    case:
      inputs:
        x: [-inf]
