format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: exp
    check: forward
    route: [expr.exp/NCHW, expr.exp/NC4HW4, expr.exp/NHWC, expr.exp/NCHW/4 threads, converter]
    verdicts: [wrong_value, special]
    when: highest(x) > 86
    severity: intended
    cause: exp-clamps-its-argument
    reason: MNNExp clamps the exponent to ±87, so larger inputs saturate.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        x: [88]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: exp
    check: forward
    route: [expr.exp/NCHW, expr.exp/NC4HW4, expr.exp/NHWC, expr.exp/NCHW/4 threads, converter]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamps-its-argument
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        x: [nan]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: exp
    check: gradient
    route: [expr.exp/NCHW, expr.exp/NC4HW4, expr.exp/NHWC]
    verdicts: [wrong_value, special]
    when: highest(x) > 86
    severity: intended
    cause: exp-clamps-its-argument
    reason: MNNExp clamps the exponent to ±87, so larger inputs saturate.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        x: [88]
      dy: [1]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: exp
    check: gradient
    route: [expr.exp/NCHW, expr.exp/NC4HW4, expr.exp/NHWC]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamps-its-argument
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        x: [nan]
      dy: [1]
