format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: fmod
    check: forward
    verdicts: [wrong_value]
    when: dtype(a) == 'int32' and (largest_magnitude(a) > 2 ** 24 or largest_magnitude(b) > 2 ** 24)
    cause: int32-is-computed-in-float32
    reason: It computes int32 in float32, which keeps only 24 bits.
    source: Experiments; the CPU device's documentation lists INT32 among the precisions that it computes in
    case:
      inputs:
        a: {dtype: int32, values: [16777217]}
        b: {dtype: int32, values: [2]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: fmod
    check: forward
    verdicts: [wrong_value, special]
    when: is_floating(a) and some(((rounded(rounded(abs(a / b), 'float32') // 1 * abs(b), 'float32') != abs(a) - abs(a) % abs(b)) | (abs(a / b) > 2 ** 24) & (a % b != 0)) & (b != 0) & isfinite(a))
    cause: fmod-rounds-its-quotient
    reason: It computes a - trunc(a / b) * b with a rounding at each step, so the remainder is not exact, and is NaN for an infinite b.
    source: Experiments
    case:
      inputs:
        a: [1.0e+8]
        b: [3]
