format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: hard_sigmoid
    check: forward
    route: [hardsigmoid, hardsigmoid/f, hardsigmoid/view, hardsigmoid/prefilled, SameDiff.HardSigmoid, hardsigmoid/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'float64' and smallest_magnitude(x) < 3
    cause: hard-sigmoid-slope-is-a-float
    reason: The slope 0.2 is a float32 constant, so float64 results have only float32 precision.
    source: libnd4j/include/ops/ops.h, HardSigmoid
    case:
      inputs:
        x: {dtype: float64, values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: hard_sigmoid
    check: gradient
    route: [hardsigmoid_bp, hardsigmoid_bp/f, hardsigmoid_bp/view, hardsigmoid_bp/prefilled, SameDiff.HardSigmoid, hardsigmoid_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'float64' and smallest_magnitude(x) < 3
    cause: hard-sigmoid-derivative-slope-is-a-float
    reason: The slope 0.2 is a float32 constant, so float64 results have only float32 precision.
    source: libnd4j/include/ops/ops.h, HardSigmoidDerivative
    case:
      inputs:
        x: {dtype: float64, values: 1}
      dy: 1
