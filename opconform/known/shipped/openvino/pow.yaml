format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: pow
    check: forward
    verdicts: [wrong_value]
    when: dtype(a) == 'int32' and some((abs(a ** b) > 2 ** 24) & (abs(a ** b) <= 2 ** 31))
    cause: int32-is-computed-in-float32
    reason: It computes int32 in float32, which keeps only 24 bits.
    source: Experiments; the CPU device's documentation lists INT32 among the precisions that it computes in
    case:
      inputs:
        a: {dtype: int32, values: [16777217]}
        b: {dtype: int32, values: [1]}
