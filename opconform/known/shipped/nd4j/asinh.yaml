format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: asinh
    check: forward
    route: [ASinh, ASinh/f, ASinh/view, ASinh/prefilled, SameDiff.ASinh, ASinh/3 threads]
    verdicts: [wrong_value, special]
    when: lowest(x) < (-2.5 if dtype(x) in ['float16', 'bfloat16'] else -33) or highest(x) > (200 if dtype(x) == 'float16' else 1e+154 if dtype(x) == 'float64' else 1e+19)
    cause: asinh-formula-cancels-and-overflows
    reason: log(sqrt(x * x + 1) + x) cancels for negative x, and the square overflows for large x.
    source: libnd4j/include/math/templatemath.h, sd_asinh
    case:
      inputs:
        x: -1000

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: asinh
    check: forward
    route: [ASinh, ASinh/f, ASinh/view, ASinh/prefilled, SameDiff.ASinh, ASinh/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'bfloat16' and highest(x) > 30000
    cause: bfloat16-sqrt-rounds-to-float16
    reason: A bfloat16 square root is rounded to float16, so it overflows for large x.
    source: libnd4j/include/math/platformmath.h, p_sqrt
    case:
      inputs:
        x: {dtype: bfloat16, values: 100000}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: asinh
    check: gradient
    route: [SameDiff.ASinh]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'bfloat16' and (any_nan(x) or largest_magnitude(x) > 30000)
    cause: bfloat16-sqrt-rounds-to-float16
    reason: A bfloat16 square root is rounded to float16, so it overflows for large x and NaN is lost.
    source: libnd4j/include/math/platformmath.h, p_sqrt
    case:
      inputs:
        x: {dtype: bfloat16, values: 1e+08}
      dy: 1
