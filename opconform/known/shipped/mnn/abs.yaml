format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: abs
    check: forward
    route: [expr.abs/NCHW, expr.abs/NC4HW4, expr.abs/NHWC, expr.abs/NCHW/4 threads]
    verdicts: [wrong_value]
    when: not is_floating(x) and largest_magnitude(x) > 2 ** 24
    reason: UnaryAbs takes int32 through float, which rounds integers above 2^24.
    case:
      inputs:
        x: {dtype: int32, values: [16777217]}

  - backend: mnn
    versions: [3.6.1]
    op: abs
    check: forward
    route: [expr.abs/NCHW, expr.abs/NC4HW4, expr.abs/NHWC, expr.abs/NCHW/4 threads]
    verdicts: [special]
    when: any_nan(x)
    reason: NaN gives 0, because MNNReluWithSlopeChannel chooses by comparisons that NaN fails.
    case:
      inputs:
        x: [nan]
