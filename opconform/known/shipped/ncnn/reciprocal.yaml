format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: reciprocal
    check: forward
    verdicts: [wrong_value, special]
    when: smallest_magnitude(x) < 1.2e-38 or largest_magnitude(x) > 8.5e37
    cause: division-by-reciprocal
    reason: The build lets the compiler turn a vector division into an estimate of the reciprocal and a Newton step. A divisor of 0 or infinity then gives NaN, and one over 2^126 gives 0.
    source: src/CMakeLists.txt (-ffast-math); src/layer/x86/binaryop_functor.h and unaryop_functor.h
    case:
      inputs:
        x: [0, 0, 0, 0]
