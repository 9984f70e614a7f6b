format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: reduce_l1
    check: invalid
    breaks: axes_distinct
    verdicts: [accepted]
    severity: intended
    cause: reduction-takes-repeated-axes
    reason: A repeated axis counts once.
    source: ONNX's documentation of ReduceL1, which neither allows nor forbids a repeated axis
    case:
      inputs:
        x: [0]
      attrs: {axes: [0, 0]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: reduce_l1
    check: forward
    verdicts: [wrong_value]
    when: dtype(x) == 'int64' and some(row_sum(abs(x), axes) >= 2 ** 53)
    cause: int64-sum-rounds-to-float64
    reason: The result is rounded to float64's 53 bits.
    source: Experiments
    case:
      inputs:
        x: {dtype: int64, values: [9007199254740993]}
      attrs: {axes: [0]}
