format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [avx512]
    op: gelu
    check: forward
    verdicts: [special]
    when: some(x == inf)
    cause: gelu-of-infinity-is-nan
    reason: Infinity gives NaN.
    source: Experiments
    case:
      inputs:
        x: [.inf]
