format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: erf
    check: gradient
    route: [expr.erf/NCHW, expr.erf/NC4HW4, expr.erf/NHWC]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamps-its-argument
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        x: [nan]
      dy: [1]
