format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: rsqrt
    check: forward
    route: [RSQRT/xnnpack, RSQRT/xnnpack/3 threads]
    verdicts: [wrong_value]
    when: some((x > 8.5e37) & isfinite(x))
    cause: newton-step-underflows
    reason: Above 2^126 the square of the estimate of 1/sqrt(x) is subnormal and flushed to 0, so the Newton step makes the result 1.5 times too large.
    source: XNNPACK, src/f32-vrsqrt/simd-rsqrt.c.in
    case:
      inputs:
        x: [1e38]

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: rsqrt
    check: forward
    route: [RSQRT/xnnpack, RSQRT/xnnpack/3 threads]
    verdicts: [special]
    when: dtype(x) == 'float32' and smallest_magnitude(x) < 1.2e-38
    cause: rsqrt-of-zero-is-nan
    reason: The Newton step multiplies 0 by its infinite estimate, so rsqrt(0) is NaN.
    source: XNNPACK, src/f32-vrsqrt/simd-rsqrt.c.in
    case:
      inputs:
        x: [0]
