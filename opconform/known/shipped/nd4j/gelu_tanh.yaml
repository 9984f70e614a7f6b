format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: gelu_tanh
    check: forward
    route: [PreciseGELU, PreciseGELU/f, PreciseGELU/view, PreciseGELU/prefilled, SameDiff.PreciseGELU, PreciseGELU/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) != 'bfloat16' and smallest_nonzero(x) < 25
    reason: PreciseGELU cubes the coefficient 0.044715 along with x.
    case:
      inputs:
        x: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: gelu_tanh
    check: gradient
    route: [SameDiff.PreciseGELU]
    verdicts: [wrong_value, special]
    when: dtype(x) != 'bfloat16' and smallest_nonzero(x) < 25
    reason: PreciseGELUDerivative cubes its coefficients along with x.
    case:
      inputs:
        x: 1
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: gelu_tanh
    check: gradient
    route: [SameDiff.PreciseGELU]
    verdicts: [wrong_value, special]
    when: largest_magnitude(x) > (500 if dtype(x) == 'float16' else 1e+103 if dtype(x) == 'float64' else 1e+13)
    reason: PreciseGELUDerivative multiplies a cube that has overflowed by 0, so a large x gives NaN.
    case:
      inputs:
        x: 1e+15
      dy: 1
