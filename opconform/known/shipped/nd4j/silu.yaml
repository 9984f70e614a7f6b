format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: silu
    check: gradient
    route: [SameDiff.Swish]
    verdicts: [wrong_value, special]
    when: highest(x) > (5 if dtype(x) == 'float16' else 350 if dtype(x) == 'float64' else 40)
    cause: swish-derivative-overflows
    reason: SwishDerivative divides by the square of exp(x) + 1, which overflows for large x.
    source: libnd4j/include/ops/ops.h, SwishDerivative
    case:
      inputs:
        x: 100
      dy: 1
