format: 2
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

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: exp
    check: forward
    route: [expr.exp/NCHW/fp16, expr.exp/NC4HW4/fp16]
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
    op: exp
    check: forward
    route: [expr.exp/NCHW, expr.exp/NHWC, expr.exp/NC4HW4, expr.exp/NCHW/4 threads, converter]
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
    op: exp
    check: gradient
    route: [expr.exp/NCHW, expr.exp/NHWC, expr.exp/NC4HW4]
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
