format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: reduce_logsumexp
    check: invalid
    breaks: axes_distinct
    verdicts: [accepted]
    severity: intended
    cause: reduction-takes-repeated-axes
    reason: A repeated axis counts once.
    source: ONNX's documentation of ReduceLogSumExp, which neither allows nor forbids a repeated axis
    case:
      inputs:
        x: [0]
      attrs: {axes: [0, 0]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: reduce_logsumexp
    check: forward
    route: [ReduceLogSumExp, ReduceLogSumExp/3 threads]
    verdicts: [wrong_value, special]
    when: some((row_max(x, axes) > 700) | (row_max(x, axes) < -708))
    cause: log-sum-exp-subtracts-no-maximum
    reason: In op set 28 it overflows and underflows where exp does in float64, as if the maximum were not subtracted.
    source: Experiments, in which op set 18 is right
    case:
      inputs:
        x: [1000]
      attrs: {axes: [0]}
