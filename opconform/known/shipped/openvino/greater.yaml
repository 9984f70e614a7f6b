format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [avx512]
    op: greater
    check: forward
    verdicts: [special]
    when: any_nan(a, b)
    cause: greater-is-true-of-nan
    reason: A comparison with NaN is true, as if it were the negation of the opposite one.
    source: Experiments; Less and LessOrEqual give false
    case:
      inputs:
        a: [.nan]
        b: [1]
