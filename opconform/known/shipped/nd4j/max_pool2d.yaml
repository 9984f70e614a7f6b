format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: max_pool2d
    check: forward
    route: [maxpool2d, maxpool2d/f, maxpool2d/prefilled, maxpool2d/view, SameDiff.MaxPooling2D, maxpool2d/3 threads]
    verdicts: [special]
    when: any_nan(x)
    cause: max-pooling-drops-nan
    reason: A comparison with NaN picks the other operand, so NaN is dropped.
    source: libnd4j/include/ops/declarable/helpers/cpu/convolutions_pooling2d.cpp, pooling2d_
    case:
      inputs:
        x: [[[[nan]]]]
      attrs: {kernel_shape: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: max_pool2d
    check: forward
    route: [maxpool2d, maxpool2d/f, maxpool2d/prefilled, maxpool2d/view, SameDiff.MaxPooling2D, maxpool2d/3 threads]
    verdicts: [wrong_value]
    when: dtype(x) in ['uint8', 'uint16', 'uint32', 'uint64'] and some(window_max(x, kernel_shape, strides, pads, dilations) == 0) or not is_floating(x) and lowest(x) in [-2 ** 7, -2 ** 15, -2 ** 31, -2 ** 63] and some(window_max(x, kernel_shape, strides, pads, dilations) == lowest(x))
    cause: max-pooling-starts-from-minus-the-largest
    reason: The maximum starts from minus the largest integer, which is one more than the dtype's smallest.
    source: libnd4j/include/ops/declarable/helpers/cpu/convolutions_pooling2d.cpp, pooling2d_
    case:
      inputs:
        x: {dtype: uint8, values: [[[[0]]]]}
      attrs: {kernel_shape: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: max_pool2d
    check: forward
    route: [maxpool2d, maxpool2d/f, maxpool2d/prefilled, maxpool2d/view, SameDiff.MaxPooling2D, maxpool2d/3 threads]
    verdicts: [wrong_value, special]
    when: >-
      (lowest(x) == -inf or dtype(x) == 'float32' and lowest(x) < -3.4e38) and some(window_max(x,
      kernel_shape, strides, pads, dilations) < -3.4e38)
    severity: edge
    cause: max-pooling-starts-from-minus-the-largest
    reason: The maximum starts from a finite value, so it is never -inf, nor the lowest float32.
    source: libnd4j/include/ops/declarable/helpers/cpu/convolutions_pooling2d.cpp, pooling2d_
    case:
      inputs:
        x: [[[[-inf]]]]
      attrs: {kernel_shape: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: max_pool2d
    check: gradient
    route: [maxpool2d_bp, maxpool2d_bp/f, maxpool2d_bp/prefilled, maxpool2d_bp/view, SameDiff.MaxPooling2D, maxpool2d_bp/3 threads]
    verdicts: [wrong_value, special]
    when: >-
      lowest(x) == -inf or dtype(x) == 'float32' and lowest(x) < -3.4e38 and some(window_max(x, kernel_shape,
      strides, pads, dilations) < -3.4e38)
    severity: edge
    cause: max-pooling-bp-starts-from-minus-the-largest
    reason: The search starts from a finite value, so a leading -inf beats the lowest finite value.
    source: libnd4j/include/ops/declarable/helpers/cpu/convolutions_pooling2dBP.cpp, pooling2dBP_
    case:
      inputs:
        x: {dtype: float16, values: [[[[-inf, -65504]]]]}
      attrs: {kernel_shape: [1, 2]}
      dy: [[[[1]]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: max_pool2d
    check: invalid
    route: ["infer: maxpool2d.calculateOutputShape"]
    breaks: four_dims
    verdicts: [accepted]
    cause: maxpool-shape-function-ignores-rank
    reason: The shape function does not check the input's rank.
    source: libnd4j/include/ops/declarable/generic/nn/pooling/maxpool2d.cpp, DECLARE_SHAPE_FN(maxpool2d)
    case:
      inputs:
        x: [[[1]]]
      attrs: {kernel_shape: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: max_pool2d
    check: invalid
    route: [maxpool2d]
    breaks: kernel_positive
    verdicts: [accepted]
    cause: window-kernel-size-unchecked
    reason: A kernel size of 0 is not refused.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizePool2D
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: max_pool2d
    check: invalid
    route: ["infer: maxpool2d.calculateOutputShape"]
    breaks: kernel_positive
    verdicts: [accepted]
    cause: window-kernel-size-unchecked
    reason: The shape function does not refuse a kernel size of 0.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizePool2D
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: max_pool2d
    check: invalid
    route: [maxpool2d]
    breaks: strides_positive
    verdicts: [crash]
    cause: window-stride-unchecked
    reason: A stride of 0 is not refused, and kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizePool2D
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [1, 1], strides: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: max_pool2d
    check: invalid
    route: ["infer: maxpool2d.calculateOutputShape"]
    breaks: strides_positive
    verdicts: [crash]
    cause: window-stride-unchecked
    reason: A stride of 0 is not refused by the shape function, and kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizePool2D
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [1, 1], strides: [0, 1]}
