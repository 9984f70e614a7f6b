format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [avx512]
    op: log
    check: forward
    route: [LOG/xnnpack, LOG/xnnpack/3 threads]
    verdicts: [wrong_value]
    when: some((x > 2.4e38) & isfinite(x))
    cause: log-overflows-when-scaling
    reason: x is first multiplied by sqrt(2), which overflows above 2.4e38, so the logarithm is infinite.
    source: XNNPACK, src/f32-vlog/rational-3-3.c.in
    case:
      inputs:
        x: [3e38]

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: log
    check: forward
    route: [LOG/xnnpack, LOG/xnnpack/3 threads]
    verdicts: [special]
    when: dtype(x) == 'float16' and (any_nan(x) or highest(x) == inf)
    cause: float16-log-reads-the-bits
    reason: The exponent is read from the bits with no test for infinity or NaN, so their logarithms are about 88.
    source: XNNPACK, src/f16-vlog/f16-f32acc.c.in
    case:
      dtype: float16
      inputs:
        x: [inf]
