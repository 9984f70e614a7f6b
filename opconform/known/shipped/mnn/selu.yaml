format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: selu
    check: forward
    route: [expr.selu/NCHW, expr.selu/NC4HW4, expr.selu/NHWC, expr.selu/NCHW/4 threads, converter]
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
    isa: [arm]
    op: selu
    check: forward
    route: [expr.selu/NCHW, expr.selu/NHWC, expr.selu/NC4HW4, expr.selu/NCHW/4 threads, converter]
    verdicts: [wrong_value]
    when: some((x > -0.35) & (x < -0.33))
    error: 0.0002
    cause: neon-exp-is-a-quartic
    reason: NEON's exp is a polynomial of degree 4, which is off by 6e-5 near odd multiples of ln(2) / 2. Subtracting 1 makes that over 1e-4 of the result.
    source: source/backend/cpu/arm/CommonOptFunctionNeon.cpp, expApprox
    case:
      inputs:
        x: [-0.3465, -0.3465, -0.3465, -0.3465, -0.3465, -0.3465, -0.3465, -0.3465]
