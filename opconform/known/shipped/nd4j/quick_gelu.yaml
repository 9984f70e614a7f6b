format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: quick_gelu
    check: forward
    route: [GELU, GELU/f, GELU/view, GELU/prefilled, SameDiff.GELU, GELU/3 threads]
    verdicts: [wrong_value]
    when: dtype(x) == 'float64' and some((abs(x) > 1e-5) & (x > -420) & (x < 8))
    cause: gelu-factor-is-a-float
    reason: The factor 1.702 is a float literal, so float64 is only as accurate as float32.
    source: libnd4j/include/ops/ops.h, GELU
    case:
      inputs:
        x: {dtype: float64, values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: quick_gelu
    check: gradient
    route: [SameDiff.GELU]
    verdicts: [wrong_value]
    when: dtype(x) == 'float64' and some((abs(x) > 1e-5) & (x > -420) & (x < 8))
    cause: gelu-factor-is-a-float
    reason: The factor 1.702 is a float literal, so float64 is only as accurate as float32.
    source: libnd4j/include/ops/ops.h, GELUDerivative
    case:
      inputs:
        x: {dtype: float64, values: 1}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: quick_gelu
    check: gradient
    route: [SameDiff.GELU]
    verdicts: [wrong_value, special]
    when: highest(x) > (3.2 if dtype(x) == 'float16' else 208 if dtype(x) == 'float64' else 25.9)
    cause: gelu-derivative-squares-an-exponential
    reason: The derivative is a quotient of two squares of exp(1.702 x), which overflow and give NaN.
    source: libnd4j/include/ops/ops.h, GELUDerivative
    case:
      inputs:
        x: 30
      dy: 1
