format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: tanh
    check: forward
    route: [expr.tanh/NCHW, expr.tanh/NC4HW4, expr.tanh/NHWC, expr.tanh/NCHW/4 threads, converter]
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
    op: tanh
    check: gradient
    route: [expr.tanh/NCHW, expr.tanh/NC4HW4, expr.tanh/NHWC]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamps-its-argument
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        x: [nan]
      dy: [1]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: tanh
    check: forward
    route: [expr.tanh/NCHW, expr.tanh/NHWC, expr.tanh/NC4HW4, expr.tanh/NCHW/4 threads, converter]
    verdicts: [wrong_value]
    when: some((abs(x) > 0.16) & (abs(x) < 0.185))
    error: 0.00005
    cause: neon-exp-is-a-quartic
    reason: NEON's exp is a polynomial of degree 4, which is off by 6e-5 near odd multiples of ln(2) / 2. Subtracting 1 makes that over 1e-4 of the result.
    source: source/backend/cpu/arm/CommonOptFunctionNeon.cpp, expApprox
    case:
      inputs:
        x: [0.173, 0.173, 0.173, 0.173, 0.173, 0.173, 0.173, 0.173]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: tanh
    check: gradient
    route: [expr.tanh/NCHW, expr.tanh/NHWC, expr.tanh/NC4HW4]
    verdicts: [wrong_value, special]
    when: some((abs(x) > 0.16) & (abs(x) < 0.185))
    error: 0.00002
    cause: neon-exp-is-a-quartic
    reason: NEON's exp is a polynomial of degree 4, which is off by 6e-5 near odd multiples of ln(2) / 2. Subtracting 1 makes that over 1e-4 of the result.
    source: source/backend/cpu/arm/CommonOptFunctionNeon.cpp, expApprox
    case:
      inputs:
        x: [0.173, 0.173, 0.173, 0.173, 0.173, 0.173, 0.173, 0.173]
      dy: [1, 1, 1, 1, 1, 1, 1, 1]
