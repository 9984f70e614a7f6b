format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: relu6
    check: forward
    route: [expr.relu6/NCHW, expr.relu6/NC4HW4, expr.relu6/NHWC, expr.relu6/NCHW/4 threads]
    verdicts: [special]
    when: any_nan(x)
    cause: relu6-clamps-nan
    reason: CPURelu6 clamps NaN to a bound instead of passing it on.
    source: source/backend/cpu/CPURelu.cpp, CPURelu6::onExecute
    case:
      inputs:
        x: [nan]
