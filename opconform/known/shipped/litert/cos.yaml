format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: cos
    check: forward
    route: [COS/xnnpack, COS/xnnpack/3 threads]
    verdicts: [wrong_value, special]
    when: some((abs(x) > 5e7) & isfinite(x))
    cause: sine-reduces-in-float32
    reason: The argument is reduced with 33 bits of 2 pi, in float32. From about 1e8 the remainder leaves the range of the polynomial, and the result can lie far outside [-1, 1].
    source: XNNPACK, src/f32-vsin/rational-5-4.c.in
    case:
      inputs:
        x: [1e14]
