format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: relu6
    check: forward
    verdicts: [special]
    when: any_nan(x)
    severity: intended
    cause: vector-extremes-drop-nan
    reason: NaN becomes an end of the range at which the op cuts its input off.
    source: Experiments; ONNX's documentation of Clip, which does not say what NaN gives
    case:
      inputs:
        x: [.nan]
