format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: conv2d
    check: gradient
    route: [conv2d_bp, conv2d_bp/3 threads]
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
    op: conv2d
    check: invalid
    route: [conv2d]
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
    op: conv2d
    check: invalid
    route: ["infer: conv2d.calculateOutputShape"]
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
    op: conv2d
    check: invalid
    route: [conv2d]
    breaks: strides_positive
    verdicts: [crash]
    reason: A stride of 0 is not refused, and kills the JVM.
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
      attrs: {strides: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: conv2d
    check: invalid
    route: ["infer: conv2d.calculateOutputShape"]
    breaks: strides_positive
    verdicts: [crash]
    reason: A stride of 0 is not refused by the shape function, and kills the JVM.
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
      attrs: {strides: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: conv2d
    check: invalid
    route: ["infer: Conv2D.calculateOutputDataTypes"]
    breaks: dtype_allowed
    verdicts: [accepted]
    reason: The dtype rule lets through dtypes that the op refuses.
    case:
      inputs:
        x: {dtype: int32, values: [[[[1]]]]}
        w: {dtype: int32, values: [[[[1]]]]}
