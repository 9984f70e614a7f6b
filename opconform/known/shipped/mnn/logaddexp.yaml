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
