format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: maximum
    check: forward
    verdicts: [special]
    when: any_nan(a, b)
    severity: intended
    cause: vector-extremes-drop-nan
    reason: Where one operand is NaN, the result can be the other.
    source: Experiments; ONNX's documentation of Max, which does not say what NaN gives
    case:
      inputs:
        a: [.nan]
        b: [1]
