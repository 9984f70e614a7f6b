format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: sqrt
    check: gradient
    route: [expr.sqrt/NCHW, expr.sqrt/NC4HW4, expr.sqrt/NHWC]
    verdicts: [wrong_value, special]
    when: smallest_nonzero(x) < 1e-11 or any_nan(x)
    severity: intended
    cause: gradient-divisor-is-at-least-1e-6
    reason: divideAvoidZero raises the divisor to at least 1e-6 and multiplies by its sign, which is 0 for NaN.
    source: tools/train/source/grad/OpGrad.cpp, OpGrad::divideAvoidZero
    case:
      inputs:
        x: [1e-16]
      dy: [1]
