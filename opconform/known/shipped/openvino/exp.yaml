format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: exp
    check: forward
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamps-its-argument
    reason: The exponential of NaN is infinity.
    source: Experiments
    case:
      inputs:
        x: [.nan]

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: exp
    check: forward
    verdicts: [wrong_value, special]
    when: some((x > 88.37) & (x < 88.73))
    cause: exp-clamps-its-argument
    reason: It overflows from 88.38 on, where float32 holds the result up to 88.72.
    source: Experiments
    case:
      inputs:
        x: [88.5]
