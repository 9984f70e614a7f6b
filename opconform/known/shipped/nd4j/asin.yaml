format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: asin
    check: gradient
    route: [SameDiff.ASin]
    verdicts: [special]
    when: dtype(x) == 'bfloat16' and any_nan(x)
    cause: bfloat16-sqrt-rounds-to-float16
    reason: A bfloat16 square root is rounded to float16, so NaN becomes 0 and the gradient is infinite.
    source: libnd4j/include/math/platformmath.h, p_sqrt
    case:
      inputs:
        x: {dtype: bfloat16, values: nan}
      dy: 1
