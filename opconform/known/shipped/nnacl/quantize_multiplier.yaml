format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: quantize_multiplier
    check: forward
    route: [QuantizeRoundParameterWithSinglePrecision]
    verdicts: [wrong_value]
    when: size(scale) > 0
    error: {typical: 1, worst: 1}
    share: 1
    cause: single-precision-multiplier-casts-its-value
    reason: The scale is converted to an integer where its bits are meant, so every scale below 1 gives 2³⁰ and a shift of -126.
    source: int8/quantize.c, QuantizeRoundParameterWithSinglePrecision
    case:
      inputs:
        scale: 0.1
