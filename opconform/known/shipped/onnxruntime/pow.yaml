format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: pow
    check: forward
    verdicts: [wrong_value]
    when: dtype(a) == 'int64' and some((abs(a ** b) >= 2 ** 53) & (abs(a ** b) <= 2 ** 63))
    cause: int64-power-rounds-to-float64
    reason: The result is rounded to float64's 53 bits.
    source: Experiments
    case:
      inputs:
        a: {dtype: int64, values: [9007199254740993]}
        b: {dtype: int64, values: [1]}
