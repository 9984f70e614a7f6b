format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: qlinear_conv
    check: invalid
    route: [CONV_2D/xnnpack, DEPTHWISE_CONV_2D/xnnpack]
    breaks: one_bias_per_filter
    verdicts: [accepted]
    when: rank(bias) == 1
    cause: xnnpack-bias-length-unchecked
    reason: The delegate checks the bias's rank but not its length, so a short one is read past its end.
    source: tflite/delegates/xnnpack/xnnpack_delegate.cc, VisitConv2DNode and VisitDepthwiseConv2DNode
    case:
      dtype: uint8+uint8
      inputs:
        x: [[[[1]]]]
        x_scale: 1
        x_zero_point: 0
        w: [[[[1]]]]
        w_scale: 1
        w_zero_point: 0
        y_scale: 1
        y_zero_point: 0
        bias: [1, 2]
