format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: sqrt
    check: forward
    route: [Sqrt, Sqrt/f, Sqrt/view, Sqrt/prefilled, SameDiff.Sqrt, Sqrt/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'bfloat16' and (any_nan(x) or lowest(x) < 0 or smallest_nonzero(x) < 1e-07 or highest(x) > 1e+09)
    cause: bfloat16-sqrt-rounds-to-float16
    reason: A bfloat16 square root is rounded to float16, so large roots overflow, small ones lose digits and NaN is lost.
    source: libnd4j/include/math/platformmath.h, p_sqrt
    case:
      inputs:
        x: {dtype: bfloat16, values: 1e+12}
