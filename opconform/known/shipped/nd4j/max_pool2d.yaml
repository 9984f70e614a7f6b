format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: max_pool2d
    check: forward
    route: [maxpool2d, maxpool2d/f, maxpool2d/prefilled, maxpool2d/view, SameDiff.MaxPooling2D, maxpool2d/3 threads]
    verdicts: [special]
    when: any_nan(x)
    reason: A comparison with NaN picks the other operand, so NaN is dropped.
    case:
      inputs:
        x: [[[[nan]]]]
      attrs: {kernel_shape: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: max_pool2d
    check: forward
    route: [maxpool2d, maxpool2d/f, maxpool2d/prefilled, maxpool2d/view, SameDiff.MaxPooling2D, maxpool2d/3 threads]
    verdicts: [wrong_value]
    when: dtype(x) in ['uint8', 'uint16', 'uint32', 'uint64'] and any_zero(x) or not is_floating(x) and lowest(x) in [-2 ** 7, -2 ** 15, -2 ** 31, -2 ** 63]
    reason: The maximum starts from minus the largest integer, which is one more than the dtype's smallest.
    case:
      inputs:
        x: {dtype: uint8, values: [[[[0]]]]}
      attrs: {kernel_shape: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: max_pool2d
    check: forward
    route: [maxpool2d, maxpool2d/f, maxpool2d/prefilled, maxpool2d/view, SameDiff.MaxPooling2D, maxpool2d/3 threads]
    verdicts: [wrong_value, special]
    when: lowest(x) == -inf or dtype(x) == 'float32' and lowest(x) < -3.4e38
    reason: The maximum starts from a finite value, so it is never -inf, nor the lowest float32.
    case:
      inputs:
        x: [[[[-inf]]]]
      attrs: {kernel_shape: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: max_pool2d
    check: gradient
    route: [maxpool2d_bp, maxpool2d_bp/f, maxpool2d_bp/prefilled, maxpool2d_bp/view, SameDiff.MaxPooling2D, maxpool2d_bp/3 threads]
    verdicts: [wrong_value, special]
    when: lowest(x) == -inf or dtype(x) == 'float32' and lowest(x) < -3.4e38
    reason: The search starts from a finite value, so a leading -inf beats the lowest finite value.
    case:
      inputs:
        x: {dtype: float16, values: [[[[-inf, -65504]]]]}
      attrs: {kernel_shape: [1, 2]}
      dy: [[[[1]]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: max_pool2d
    check: invalid
    route: ["infer: maxpool2d.calculateOutputShape"]
    breaks: four_dims
    verdicts: [accepted]
    reason: The shape function does not check the input's rank.
    case:
      inputs:
        x: [[[1]]]
      attrs: {kernel_shape: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: max_pool2d
    check: invalid
    route: [maxpool2d]
    breaks: kernel_positive
    verdicts: [accepted]
    reason: A kernel size of 0 is not refused.
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: max_pool2d
    check: invalid
    route: ["infer: maxpool2d.calculateOutputShape"]
    breaks: kernel_positive
    verdicts: [accepted]
    reason: The shape function does not refuse a kernel size of 0.
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: max_pool2d
    check: invalid
    route: [maxpool2d]
    breaks: strides_positive
    verdicts: [crash]
    reason: A stride of 0 is not refused, and kills the JVM.
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [1, 1], strides: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: max_pool2d
    check: invalid
    route: ["infer: maxpool2d.calculateOutputShape"]
    breaks: strides_positive
    verdicts: [crash]
    reason: A stride of 0 is not refused by the shape function, and kills the JVM.
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [1, 1], strides: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: max_pool2d
    check: invalid
    route: ["infer: MaxPooling2D.calculateOutputDataTypes"]
    breaks: input_count
    verdicts: [accepted]
    reason: The dtype rule allows more inputs than the op reads.
    case:
      inputs:
        x: [[[[1]]]]
        extra0: [[[[1]]]]
      attrs: {kernel_shape: [1, 1]}
