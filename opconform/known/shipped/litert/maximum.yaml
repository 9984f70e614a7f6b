format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: maximum
    check: forward
    route: [MAXIMUM/builtin, MAXIMUM/reference]
    verdicts: [special]
    when: any_nan(a)
    cause: extremes-pass-over-nan
    reason: A comparison picks the second operand unless the first wins, so a NaN in the first is lost.
    source: tflite/kernels/maximum_minimum.cc, MaximumOp and MinimumOp
    case:
      inputs:
        a: [nan]
        b: [1]

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: maximum
    check: forward
    route: [MAXIMUM/xnnpack, MAXIMUM/xnnpack/3 threads]
    verdicts: [special]
    when: any_nan(a, b)
    cause: extremes-pass-over-nan
    reason: The vector instruction gives its second operand if either is NaN, so a NaN in the other is lost.
    source: XNNPACK, src/f32-vbinary/vop-avx512f.c.in and f16-vbinary/vop-f16c.c.in
    case:
      inputs:
        a: [nan, 1]
        b: [1, 1]
