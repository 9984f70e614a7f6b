format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: lp_pool2d
    check: forward
    verdicts: [wrong_shape]
    when: 0 in shape(y)[2:] and max(strides) > 1
    cause: pool-size-rounds-towards-zero
    reason: A window that is wider than the padded image gives one output instead of none, as if the quotient were rounded towards zero.
    source: Experiments; ONNX's documentation of the pools, whose formula rounds down
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [2, 1], strides: [2, 1]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: lp_pool2d
    check: infer
    verdicts: [wrong_shape]
    when: 0 in shape(y)[2:] and max(strides) > 1
    cause: pool-size-rounds-towards-zero
    reason: A window that is wider than the padded image gives one output instead of none, as if the quotient were rounded towards zero.
    source: Experiments; ONNX's documentation of the pools, whose formula rounds down
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [2, 1], strides: [2, 1]}
