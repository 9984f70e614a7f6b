format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: relu
    check: forward
    verdicts: [wrong_value]
    when: dtype(x) == 'int32' and some((rounded(x, 'float32') != x) & (x > 0))
    cause: int32-is-computed-in-float32
    reason: It computes int32 in float32, which keeps only 24 bits.
    source: Experiments; the CPU device's documentation lists INT32 among the precisions that it computes in
    case:
      inputs:
        x: {dtype: int32, values: [16777217]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: relu
    check: forward
    verdicts: [special]
    when: any_nan(x)
    severity: intended
    cause: vector-extremes-drop-nan
    reason: NaN becomes an end of the range at which the op cuts its input off.
    source: Experiments; ONNX's documentation of Relu, which does not say what NaN gives
    case:
      inputs:
        x: [.nan]
