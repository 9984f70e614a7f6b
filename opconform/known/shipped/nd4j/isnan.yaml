format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: isnan
    check: forward
    route: [IsNaN, IsNaN/f, IsNaN/view, IsNaN/prefilled, SameDiff.IsNaN, IsNaN/3 threads]
    verdicts: [special]
    when: dtype(x) in ['float16', 'bfloat16'] and any_nan(x)
    cause: isnan-knows-one-16-bit-nan
    reason: nd4j_isnan knows only one bit pattern of a float16 or bfloat16 NaN, so the others count as numbers.
    source: libnd4j/include/math/templatemath.h, sd_isnan
    case:
      inputs:
        x: {dtype: float16, values: nan}
