format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: isfinite
    check: forward
    route: [IsFinite, IsFinite/f, IsFinite/view, IsFinite/prefilled, SameDiff.IsFinite, IsFinite/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'bfloat16' and largest_magnitude(x) > 30000
    cause: bfloat16-max-value-is-32737
    reason: BFLOAT16_MAX_VALUE is 32737, so a finite bfloat16 of larger magnitude counts as infinite.
    source: libnd4j/include/math/templatemath.h, BFLOAT16_MAX_VALUE
    case:
      inputs:
        x: {dtype: bfloat16, values: 40000}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: isfinite
    check: forward
    route: [IsFinite, IsFinite/f, IsFinite/view, IsFinite/prefilled, SameDiff.IsFinite, IsFinite/3 threads]
    verdicts: [special]
    when: dtype(x) in ['float16', 'bfloat16'] and any_nan(x)
    cause: isnan-knows-one-16-bit-nan
    reason: nd4j_isnan knows only one bit pattern of a float16 or bfloat16 NaN, so the others count as numbers.
    source: libnd4j/include/math/templatemath.h, sd_isnan
    case:
      inputs:
        x: {dtype: float16, values: nan}
