format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: exp
    check: forward
    route: [EXP/xnnpack, EXP/xnnpack/3 threads]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamps-its-argument
    reason: The clamp of the exponent turns NaN into its lower end, so exp(NaN) is about 0.
    source: XNNPACK, src/f32-vexp/rational-3-2.c.in and f16-vexp/f16-f32-poly-3.c.in
    case:
      inputs:
        x: [nan]

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: exp
    check: forward
    route: [EXP/xnnpack, EXP/xnnpack/3 threads]
    verdicts: [wrong_value]
    when: some((x > 88.37) & (x < 88.73))
    cause: exp-overflows-early
    reason: From 88.38 the power of two is rounded up to 2^128, which is infinite, though the result is finite up to 88.72.
    source: XNNPACK, src/f32-vexp/rational-3-2.c.in
    case:
      inputs:
        x: [88.5]
