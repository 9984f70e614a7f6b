format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: hard_sigmoid
    check: forward
    route: [converter]
    verdicts: [special]
    when: any_nan(x)
    cause: relu6-clamps-nan
    reason: CPURelu6 clamps NaN to a bound instead of passing it on.
    source: source/backend/cpu/CPURelu.cpp, CPURelu6::onExecute
    case:
      inputs:
        x: [nan]
