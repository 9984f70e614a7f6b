format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: reduce_sum_square
    check: invalid
    breaks: axes_distinct
    verdicts: [accepted]
    severity: intended
    cause: reduction-takes-repeated-axes
    reason: A repeated axis counts once.
    source: ONNX's documentation of ReduceSumSquare, which neither allows nor forbids a repeated axis
    case:
      inputs:
        x: [0]
      attrs: {axes: [0, 0]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: reduce_sum_square
    check: forward
    verdicts: [wrong_value]
    when: dtype(x) == 'int64' and some((row_sum(x * x, axes) >= 2 ** 53) & (row_sum(x * x, axes) <= 2 ** 63))
    cause: int64-sum-rounds-to-float64
    reason: The result is rounded to float64's 53 bits.
    source: Experiments
    case:
      inputs:
        x: {dtype: int64, values: [134217729]}
      attrs: {axes: [0]}
