format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: expm1
    check: forward
    route: [expr.expm1/NCHW, expr.expm1/NC4HW4, expr.expm1/NHWC, expr.expm1/NCHW/4 threads]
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
    op: expm1
    check: forward
    route: [expr.expm1/NCHW, expr.expm1/NC4HW4, expr.expm1/NHWC, expr.expm1/NCHW/4 threads]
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
    op: expm1
    check: gradient
    route: [expr.expm1/NCHW, expr.expm1/NC4HW4, expr.expm1/NHWC]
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
    op: expm1
    check: gradient
    route: [expr.expm1/NCHW, expr.expm1/NC4HW4, expr.expm1/NHWC]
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
    op: expm1
    check: forward
    route: [expr.expm1/NCHW/fp16, expr.expm1/NC4HW4/fp16]
    verdicts: [special]
    when: highest(x) > 11
    severity: intended
    cause: fp16-store-saturates
    reason: The result is computed in float32 and clamped to ±65504 as it is stored, so it is never infinite.
    source: source/backend/arm82/Arm82OptFunc.cpp, MNNQuantizeFP16
    case:
      inputs:
        x: {dtype: float16, values: [12]}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: expm1
    check: forward
    route: [expr.expm1/NCHW, expr.expm1/NHWC, expr.expm1/NC4HW4, expr.expm1/NCHW/4 threads]
    verdicts: [wrong_value]
    when: some((x > -0.35) & (x < -0.33) | (x > 0.34) & (x < 0.39))
    error: 0.0001
    cause: neon-exp-is-a-quartic
    reason: NEON's exp is a polynomial of degree 4, which is off by 6e-5 near odd multiples of ln(2) / 2. Subtracting 1 makes that over 1e-4 of the result.
    source: source/backend/cpu/arm/CommonOptFunctionNeon.cpp, expApprox
    case:
      inputs:
        x: [0.35, 0.35, 0.35, 0.35, 0.35, 0.35, 0.35, 0.35]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: expm1
    check: forward
    route: [expr.expm1/NCHW, expr.expm1/NHWC, expr.expm1/NC4HW4, expr.expm1/NCHW/4 threads]
    verdicts: [wrong_value, special]
    when: highest(x) > 86
    severity: intended
    cause: neon-exp-clamps-its-argument
    reason: NEON's exp clamps the exponent to ±88, and its scalar tail to ±87, so larger inputs saturate.
    source: source/backend/cpu/arm/CommonOptFunctionNeon.cpp, expApprox, and source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp
    case:
      inputs:
        x: [88.5]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: expm1
    check: gradient
    route: [expr.expm1/NCHW, expr.expm1/NHWC, expr.expm1/NC4HW4]
    verdicts: [wrong_value, special]
    when: highest(x) > 86
    severity: intended
    cause: neon-exp-clamps-its-argument
    reason: NEON's exp clamps the exponent to ±88, and its scalar tail to ±87, so larger inputs saturate.
    source: source/backend/cpu/arm/CommonOptFunctionNeon.cpp, expApprox, and source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp
    case:
      inputs:
        x: [88.5]
      dy: [1]
