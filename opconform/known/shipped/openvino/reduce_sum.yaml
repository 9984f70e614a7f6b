format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: reduce_sum
    check: forward
    verdicts: [wrong_value]
    when: dtype(x) == 'int32' and len(axes) > 0 and some(row_sum(abs(x), axes) > 2 ** 24)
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
    op: reduce_sum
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
