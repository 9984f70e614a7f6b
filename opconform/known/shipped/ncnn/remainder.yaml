format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: remainder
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
    op: remainder
    check: forward
    verdicts: [wrong_value, special]
    when: some(abs(a / b) > 1e5)
    cause: quotient-is-rounded-before-its-floor
    reason: The quotient is rounded, and inexactly, before its whole part is taken. So a / a can give 0, and a large quotient leaves a wrong remainder.
    source: src/layer/x86/avx512_mathfun.h, floor_divide512_ps, fmod512_ps and remainder512_ps, and its twins for AVX and SSE; src/CMakeLists.txt (-ffast-math)
    case:
      inputs:
        a: [10000000000.0, 10000000000.0, 10000000000.0, 10000000000.0]
        b: [3, 3, 3, 3]

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: remainder
    check: forward
    verdicts: [wrong_value]
    when: some((a / b) % 1 >= 0.49)
    cause: remainder-rounds-to-nearest
    reason: REMAINDER is C's remainder, which rounds the quotient to the nearest, so 2 % 3 is -1. ncnn's converter uses it for torch.remainder, which rounds down.
    source: src/layer/x86/binaryop_functor.h, binary_op_remainder; tools/pnnx/src/pass_ncnn/expand_expression.cpp
    case:
      inputs:
        a: [2]
        b: [3]
