format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: isinf
    check: forward
    route: [IsInf, IsInf/f, IsInf/view, IsInf/prefilled, SameDiff.IsInf, IsInf/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'bfloat16' and largest_magnitude(x) > 30000
    cause: bfloat16-max-value-is-32737
    reason: BFLOAT16_MAX_VALUE is 32737, so a finite bfloat16 of larger magnitude counts as infinite.
    source: libnd4j/include/math/templatemath.h, BFLOAT16_MAX_VALUE
    case:
      inputs:
        x: {dtype: bfloat16, values: 40000}
