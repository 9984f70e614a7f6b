format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: prelu
    check: forward
    verdicts: [wrong_value]
    when: dtype(x) == 'int32' and some(abs(where(x < 0, x * slope, x)) > 2 ** 24)
    cause: int32-is-computed-in-float32
    reason: It computes int32 in float32, which keeps only 24 bits.
    source: Experiments; the CPU device's documentation lists INT32 among the precisions that it computes in
    case:
      inputs:
        x: {dtype: int32, values: [16777217]}
        slope: {dtype: int32, values: [1]}
