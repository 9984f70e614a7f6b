format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: sqrt
    check: forward
    route: [SQRT/xnnpack, SQRT/xnnpack/3 threads]
    verdicts: [wrong_value]
    when: some((x > 8.5e37) & isfinite(x))
    cause: newton-step-underflows
    reason: Above 2^126 the square of the estimate of 1/sqrt(x) is subnormal and flushed to 0, so the Newton step makes the result 1.5 times too large.
    source: XNNPACK, src/f32-vsqrt/simd-rsqrt.c.in
    case:
      inputs:
        x: [1e38]

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: sqrt
    check: forward
    route: [SQRT/xnnpack, SQRT/xnnpack/3 threads]
    verdicts: [wrong_value]
    when: dtype(x) == 'float32'
    error: 2e-7
    severity: intended
    cause: sqrt-by-newton-step
    reason: The root is x times an estimate of 1/sqrt(x) after one Newton step, and about one element in 2,000 is off by slightly more than one rounding.
    source: XNNPACK, src/f32-vsqrt/simd-rsqrt.c.in
    case:
      inputs:
        x: {shape: [16384], seed: 1, low: 1, high: 4}
