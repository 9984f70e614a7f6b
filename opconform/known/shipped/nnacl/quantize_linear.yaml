format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    op: quantize_linear
    check: forward
    route: [Quantize]
    isa: [x86]
    verdicts: [wrong_value, special]
    when: some(x / y_scale > 2.147e9)
    error: {typical: 2, worst: 2}
    share: 1
    cause: quantize-converts-before-it-saturates
    reason: The quotient is converted to int before it is clamped, so from 2³¹ up it gives -128.
    source: int8/quantize.c, Quantize
    case:
      inputs:
        x: 10000000000
        y_scale: 1
        y_zero_point: {dtype: int8, values: 0}
