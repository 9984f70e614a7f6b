format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: softplus
    check: forward
    verdicts: [wrong_value]
    when: some((x < -6) & (x > -104))
    cause: softplus-adds-one-before-the-logarithm
    reason: The absolute error is about one rounding of 1, so small results lose their digits.
    source: Experiments
    case:
      inputs:
        x: [-30]
