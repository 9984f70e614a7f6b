format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gelu_tanh
    check: gradient
    route: [expr.gelu/NCHW, expr.gelu/NC4HW4, expr.gelu/NHWC]
    verdicts: [wrong_value, special]
    when: some((abs(x) > 0.15) & (abs(x) < 7))
    severity: intended
    cause: gelu-gradient-uses-the-erf-form
    reason: UnaryGrad uses the derivative of the erf form of GELU for the tanh form too.
    source: tools/train/source/grad/UnaryGrad.cpp, UnaryGrad::onGrad, where GELU and GELU_STANDARD share one case, whose comment gives the erf formula
    case:
      inputs:
        x: [2]
      dy: [1]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gelu_tanh
    check: gradient
    route: [expr.gelu/NCHW, expr.gelu/NC4HW4, expr.gelu/NHWC]
    verdicts: [wrong_value, special]
    when: some((x < -20) & (abs(x * dy) > 2e+4)) or highest(x) > 1e+25
    severity: edge
    cause: exp-clamps-its-argument
    reason: MNNExp clamps the exponent to ±87, so the term x * exp(-x * x / 2) grows with a large |x| instead of vanishing.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        x: [1e+37]
      dy: [1]
