format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: atan2
    check: forward
    verdicts: [wrong_value, special]
    when: any_infinite(a, b) or largest_magnitude(b) > 8.5e37 or some((b != 0) & (abs(a / b) > 8.5e37)) or smallest_nonzero(b) < 1.2e-38
    cause: division-by-reciprocal
    reason: The build lets the compiler turn a vector division into an estimate of the reciprocal and a Newton step. A divisor of 0 or infinity then gives NaN, and one over 2^126 gives 0.
    source: src/CMakeLists.txt (-ffast-math); src/layer/x86/binaryop_functor.h and unaryop_functor.h
    case:
      inputs:
        a: [inf, inf, inf, inf, inf, inf, inf, inf, inf, inf, inf, inf, inf, inf, inf, inf]
        b: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: atan2
    check: forward
    verdicts: [wrong_value, special]
    when: any_nan(a, b) or some((1 / a < -8.5e37) & (b < 0))
    cause: atan2-special-cases
    reason: The vector atan2 takes NaN for zero, and drops the sign of a zero or subnormal a where b is negative.
    source: src/layer/x86/avx512_mathfun.h, atan2512_ps, and its twins for AVX and SSE
    case:
      inputs:
        a: [nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan]
        b: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
