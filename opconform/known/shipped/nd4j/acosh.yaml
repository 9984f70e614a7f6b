format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: acosh
    check: gradient
    route: [SameDiff.ACosh]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'bfloat16' and highest(x) > 30000
    cause: bfloat16-sqrt-rounds-to-float16
    reason: A bfloat16 square root is rounded to float16, so it overflows and the gradient of a large x is 0.
    source: libnd4j/include/math/platformmath.h, p_sqrt
    case:
      inputs:
        x: {dtype: bfloat16, values: 1e+07}
      dy: 1
