format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: logaddexp
    check: forward
    route: [numpy.logaddexp/NCHW, numpy.logaddexp/NCHW/4 threads, numpy.logaddexp/NCHW/fp16]
    verdicts: [wrong_value, special]
    when: highest(a, b) > 86 or some((a < -80) & (b < -80))
    cause: numpy-logaddexp-does-not-subtract-the-maximum
    reason: It is log(exp(a) + exp(b)), and exp clamps its argument, so the result stays within about ±87.
    source: MNN/numpy/__init__.py, logaddexp
    case:
      inputs:
        a: [100]
        b: [0]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: logaddexp
    check: forward
    route: [numpy.logaddexp/NCHW, numpy.logaddexp/NCHW/4 threads]
    verdicts: [special]
    when: any_nan(a, b)
    cause: exp-clamps-its-argument
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        a: [nan]
        b: [0]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: logaddexp
    check: forward
    route: [numpy.logaddexp/NCHW/fp16]
    verdicts: [wrong_value, special]
    when: highest(a, b) > 10.3 or some((a < -9) & (b < -9))
    cause: numpy-logaddexp-does-not-subtract-the-maximum
    reason: It is log(exp(a) + exp(b)), and in float16 the powers saturate above 11 and vanish below -17.
    source: MNN/numpy/__init__.py, logaddexp
    case:
      inputs:
        a: {dtype: float16, values: [20]}
        b: {dtype: float16, values: [0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: logaddexp
    check: forward
    route: [numpy.logaddexp/NCHW, numpy.logaddexp/NCHW/4 threads]
    verdicts: [wrong_value, special]
    # An operand that counts lies far from a multiple of ln(2).
    when: any(some((one > other - 6) & (abs(one) < 40) & (abs(one / 0.693147 % 1 - 0.5) < 0.3)) for one, other in [[a, b], [b, a]])
    error: 0.0001
    cause: neon-exp-is-a-quartic
    reason: It is log(exp(a) + exp(b)), and NEON's exp is a polynomial of degree 4, which is off by up to 6e-5.
    source: source/backend/cpu/arm/CommonOptFunctionNeon.cpp, expApprox
    case:
      inputs:
        a: [1.047, 1.047, 1.047, 1.047, 1.047, 1.047, 1.047, 1.047]
        b: [-2.048, -2.048, -2.048, -2.048, -2.048, -2.048, -2.048, -2.048]
