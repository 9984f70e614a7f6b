format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: fmod
    check: forward
    verdicts: [wrong_value, special]
    when: smallest_magnitude(b) < 1.2e-38 or largest_magnitude(b) > 8.5e37
    cause: division-by-reciprocal
    reason: The build lets the compiler turn a vector division into an estimate of the reciprocal and a Newton step. A divisor of 0 or infinity then gives NaN, and one over 2^126 gives 0.
    source: src/CMakeLists.txt (-ffast-math); src/layer/x86/binaryop_functor.h and unaryop_functor.h
    case:
      inputs:
        a: [1, 1, 1, 1]
        b: [inf, inf, inf, inf]

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: fmod
    check: forward
    verdicts: [wrong_value, special]
    when: (prod(shape(y)[max(rank(y) - 3, int(rank(y) > 2)):]) >= 2 or shape(y)[int(rank(y) > 4)] % 4 == 0) and (some((a != 0) & (abs((abs(a / b) + 0.5) % 1 - 0.5) <= 3e-7 * abs(a / b))) or any_infinite(a))
    cause: quotient-is-rounded-before-its-floor
    reason: The quotient is rounded, and inexactly, before its whole part is taken. So a / a can give 0, and a large quotient leaves a wrong remainder.
    source: src/layer/x86/avx512_mathfun.h, floor_divide512_ps, fmod512_ps and remainder512_ps, and its twins for AVX and SSE; src/CMakeLists.txt (-ffast-math)
    case:
      inputs:
        a: [10000000000.0, 10000000000.0, 10000000000.0, 10000000000.0]
        b: [3, 3, 3, 3]
