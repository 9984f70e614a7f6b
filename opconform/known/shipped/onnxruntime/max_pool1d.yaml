format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: max_pool1d
    check: forward
    verdicts: [special]
    when: any_nan(x)
    severity: intended
    cause: max-pool-passes-over-nan
    reason: A NaN in a window may be passed over.
    source: ONNX's documentation of MaxPool, which does not say what NaN gives
    case:
      inputs:
        x: {shape: [1, 1, 3], values: [0, nan, 1]}
      attrs: {kernel_shape: [3]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: max_pool1d
    check: forward
    verdicts: [wrong_shape]
    when: 0 in shape(y)[2:] and max(strides) > 1
    cause: pool-size-rounds-towards-zero
    reason: A window that is wider than the padded image gives one output instead of none, as if the quotient were rounded towards zero.
    source: Experiments; ONNX's documentation of the pools, whose formula rounds down
    case:
      inputs:
        x: [[[1]]]
      attrs: {kernel_shape: [2], strides: [2]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: max_pool1d
    check: infer
    verdicts: [wrong_shape]
    when: 0 in shape(y)[2:] and max(strides) > 1
    cause: pool-size-rounds-towards-zero
    reason: A window that is wider than the padded image gives one output instead of none, as if the quotient were rounded towards zero.
    source: Experiments; ONNX's documentation of the pools, whose formula rounds down
    case:
      inputs:
        x: [[[1]]]
      attrs: {kernel_shape: [2], strides: [2]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: max_pool1d
    check: forward
    verdicts: [special]
    when: some(window_max(x, kernel_shape, strides, pads, dilations) == -inf) or ceil_mode and some(x == -inf)
    cause: max-pool-starts-from-a-finite-number
    reason: It starts from the lowest finite number, which is then the result for a window of -inf.
    source: Experiments
    case:
      inputs:
        x: [[[-.inf, -.inf, -.inf]]]
      attrs: {kernel_shape: [2], strides: [3]}
