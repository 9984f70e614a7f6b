format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: asinh
    check: forward
    route: [ASinh, ASinh/f, ASinh/view, ASinh/prefilled, SameDiff.ASinh, ASinh/3 threads]
    verdicts: [wrong_value, special]
    # In 16 bits, the logarithm's argument is off by over 16 roundings.
    when: >-
      lowest(x) < (-33 if bit_width(dtype(x)) > 16 else -200) or highest(x) > (200 if dtype(x) == 'float16'
      else 1e+154 if dtype(x) == 'float64' else 1e+19) or bit_width(dtype(x)) == 16 and any(some((x < -2.5) &
      (abs((root + x) * ((x * x + 1) ** 0.5 - x) - 1) > (2 ** -7 if dtype(x) == 'float16' else 2 ** -4))) for
      t in [dtype(x)] for root in [rounded(rounded(rounded(x * x, t) + 1, t) ** 0.5, t)])
    cause: asinh-formula-cancels-and-overflows
    reason: log(sqrt(x * x + 1) + x) cancels for negative x, and the square overflows for large x.
    source: libnd4j/include/math/templatemath.h, sd_asinh
    case:
      inputs:
        x: -1000

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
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
    isa: [x86]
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
