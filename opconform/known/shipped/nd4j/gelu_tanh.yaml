format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gelu_tanh
    check: forward
    route: [PreciseGELU, PreciseGELU/f, PreciseGELU/view, PreciseGELU/prefilled, SameDiff.PreciseGELU, PreciseGELU/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) != 'bfloat16' and some((abs(x) > (0.5 if dtype(x) == 'float16' else 1e-05 if dtype(x) == 'float64' else 0.01)) & (abs(x) < (4 if dtype(x) == 'float16' else 25 if dtype(x) == 'float64' else 10)))
    cause: precise-gelu-cubes-its-coefficient
    reason: PreciseGELU cubes the coefficient 0.044715 along with x.
    source: libnd4j/include/ops/ops.h, PreciseGELU
    case:
      inputs:
        x: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gelu_tanh
    check: gradient
    route: [SameDiff.PreciseGELU]
    verdicts: [wrong_value, special]
    when: dtype(x) != 'bfloat16' and some((abs(x) > (0.3 if dtype(x) == 'float16' else 1e-12 if dtype(x) == 'float64' else 0.005)) & (abs(x) < (5 if dtype(x) == 'float16' else 25 if dtype(x) == 'float64' else 12)))
    cause: precise-gelu-derivative-cubes-its-coefficients
    reason: PreciseGELUDerivative cubes its coefficients along with x.
    source: libnd4j/include/ops/ops.h, PreciseGELUDerivative
    case:
      inputs:
        x: 1
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gelu_tanh
    check: gradient
    route: [SameDiff.PreciseGELU]
    verdicts: [wrong_value, special]
    when: largest_magnitude(x) > (500 if dtype(x) == 'float16' else 1e+103 if dtype(x) == 'float64' else 1e+13)
    severity: edge
    cause: precise-gelu-derivative-overflows
    reason: PreciseGELUDerivative multiplies a cube that has overflowed by 0, so a large x gives NaN.
    source: libnd4j/include/ops/ops.h, PreciseGELUDerivative
    case:
      inputs:
        x: 1e+15
      dy: 1
