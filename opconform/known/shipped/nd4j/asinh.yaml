format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: asinh
    check: forward
    route: [ASinh, ASinh/f, ASinh/view, ASinh/prefilled, SameDiff.ASinh, ASinh/3 threads]
    verdicts: [wrong_value, special]
    when: lowest(x) < (-1 if dtype(x) in ['float16', 'bfloat16'] else -10) or highest(x) > (200 if dtype(x) == 'float16' else 1e+154 if dtype(x) == 'float64' else 1e+19)
    reason: log(sqrt(x * x + 1) + x) cancels for negative x, and the square overflows for large x.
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
    reason: A bfloat16 square root is rounded to float16, so it overflows for large x.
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
    reason: A bfloat16 square root is rounded to float16, so it overflows for large x and NaN is lost.
    case:
      inputs:
        x: {dtype: bfloat16, values: 1e+08}
      dy: 1
