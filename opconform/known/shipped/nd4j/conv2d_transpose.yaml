format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: conv2d_transpose
    check: gradient
    route: [deconv2d_bp, deconv2d_bp/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    reason: An empty batch kills the JVM.
    case:
      inputs:
        x: {shape: [0, 1, 1, 1]}
        w: [[[[1]]]]
      dy: {shape: [0, 1, 1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: conv2d_transpose
    check: invalid
    route: [deconv2d]
    breaks: dilations_positive
    verdicts: [accepted]
    reason: A dilation of 0 is not refused.
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
      attrs: {dilations: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: conv2d_transpose
    check: invalid
    route: ["infer: deconv2d.calculateOutputShape"]
    breaks: dilations_positive
    verdicts: [accepted]
    reason: The shape function does not refuse a dilation of 0.
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
      attrs: {dilations: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: conv2d_transpose
    check: invalid
    route: [deconv2d]
    breaks: strides_positive
    verdicts: [accepted]
    reason: A stride of 0 is not refused.
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
      attrs: {strides: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: conv2d_transpose
    check: invalid
    route: ["infer: deconv2d.calculateOutputShape"]
    breaks: strides_positive
    verdicts: [accepted]
    reason: The shape function does not refuse a stride of 0.
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
      attrs: {strides: [0, 1]}
