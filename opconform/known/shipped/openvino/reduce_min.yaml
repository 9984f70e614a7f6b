format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: reduce_min
    check: forward
    verdicts: [wrong_value]
    when: dtype(x) == 'int32' and len(axes) > 0 and some(rounded(row_min(x, axes), 'float32') != row_min(x, axes))
    cause: int32-is-computed-in-float32
    reason: It computes int32 in float32, which keeps only 24 bits.
    source: Experiments; the CPU device's documentation lists INT32 among the precisions that it computes in
    case:
      inputs:
        x: {dtype: int32, values: [16777217, 16777217]}
      attrs: {axes: [0]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: reduce_min
    check: forward
    verdicts: [special]
    when: any_nan(x) and len(axes) > 0
    severity: intended
    cause: reduced-extremes-pass-over-nan
    reason: NaN is passed over.
    source: Experiments; ONNX's documentation of ReduceMin, which does not say what NaN gives
    case:
      inputs:
        x: [0, .nan, 1]
      attrs: {axes: [0]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: reduce_min
    check: forward
    verdicts: [special]
    when: len(axes) > 0 and some(row_min(x, axes) == inf)
    cause: extremes-start-from-a-finite-number
    reason: It starts from the last finite number, which is then the result for a row of infinities.
    source: Experiments
    case:
      inputs:
        x: [.inf, .inf]
      attrs: {axes: [0]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: reduce_min
    check: invalid
    breaks: axes_distinct
    verdicts: [accepted]
    severity: intended
    cause: repeated-axes-count-once
    reason: A repeated axis counts once.
    source: Experiments; ONNX's documentation of the op, which neither allows nor forbids a repeated axis
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axes: [1, 1]}
