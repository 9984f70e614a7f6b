format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: qlinear_avg_pool2d
    check: invalid
    route: [AVERAGE_POOL_2D/builtin, AVERAGE_POOL_2D/reference]
    breaks: kernel_positive
    verdicts: [accepted]
    cause: pool-kernel-unchecked
    reason: A window size below 1 is not refused.
    source: tflite/kernels/pooling.cc, GenericPrepare
    case:
      dtype: uint8
      inputs:
        x: [[[[1]]]]
        x_scale: 1
        x_zero_point: 0
        y_scale: 1
        y_zero_point: 0
      attrs: {kernel_shape: [0, 1]}
