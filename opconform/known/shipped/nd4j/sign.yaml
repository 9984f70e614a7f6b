format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: sign
    check: forward
    route: [Sign, Sign/f, Sign/view, Sign/prefilled, SameDiff.Sign, Sign/3 threads]
    verdicts: [special]
    when: any_nan(x)
    cause: sign-drops-nan
    reason: NaN fails both comparisons with 0, so its sign is 0.
    source: libnd4j/include/ops/ops.h, Sign
    case:
      inputs:
        x: nan
