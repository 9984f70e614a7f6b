format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: global_max_pool
    check: forward
    verdicts: [special]
    when: any_nan(x)
    severity: intended
    cause: max-pool-passes-over-nan
    reason: A NaN in a window may be passed over.
    source: ONNX's documentation of GlobalMaxPool, which does not say what NaN gives
    case:
      inputs:
        x: {shape: [1, 1, 3], values: [0, nan, 1]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: global_max_pool
    check: forward
    verdicts: [special]
    when: some(row_max(x, range(2, rank(x))) == -inf)
    cause: max-pool-starts-from-a-finite-number
    reason: It starts from the lowest finite number, which is then the result for a channel of -inf.
    source: Experiments
    case:
      inputs:
        x: [[[-.inf, -.inf]]]
