format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: avg_pool2d
    check: forward
    route: [SameDiff.AvgPooling2D]
    verdicts: [wrong_value, special]
    when: count_include_pad and max(pads) > 0
    cause: avg-pooling-ignores-its-divisor
    reason: AvgPooling2D.addArgs passes the config's extra in place of its divisor, so the padding is never counted.
    source: org/nd4j/linalg/api/ops/impl/layers/convolution/AvgPooling2D.java, addArgs
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [3, 3], pads: [1, 1, 1, 1], count_include_pad: true}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: avg_pool2d
    check: gradient
    route: [SameDiff.AvgPooling2D]
    verdicts: [wrong_value, special]
    when: count_include_pad and max(pads) > 0
    cause: avg-pooling-ignores-its-divisor
    reason: AvgPooling2D.addArgs passes the config's extra in place of its divisor, so the padding is never counted.
    source: org/nd4j/linalg/api/ops/impl/layers/convolution/AvgPooling2D.java, addArgs
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [3, 3], pads: [1, 1, 1, 1], count_include_pad: true}
      dy: [[[[1]]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: avg_pool2d
    check: invalid
    route: ["infer: avgpool2d.calculateOutputShape"]
    breaks: four_dims
    verdicts: [accepted]
    cause: avgpool-shape-function-ignores-rank
    reason: The shape function does not check the input's rank.
    source: libnd4j/include/ops/declarable/generic/nn/pooling/avgpool2d.cpp, DECLARE_SHAPE_FN(avgpool2d)
    case:
      inputs:
        x: [[[1]]]
      attrs: {kernel_shape: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: avg_pool2d
    check: invalid
    route: [avgpool2d]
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
    op: avg_pool2d
    check: invalid
    route: ["infer: avgpool2d.calculateOutputShape"]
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
    op: avg_pool2d
    check: invalid
    route: [avgpool2d]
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
    op: avg_pool2d
    check: invalid
    route: ["infer: avgpool2d.calculateOutputShape"]
    breaks: strides_positive
    verdicts: [crash]
    cause: window-stride-unchecked
    reason: A stride of 0 is not refused by the shape function, and kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizePool2D
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [1, 1], strides: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: avg_pool2d
    check: forward
    route: [avgpool2d, avgpool2d/f, avgpool2d/view, avgpool2d/prefilled, SameDiff.AvgPooling2D, avgpool2d/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and prod(kernel_shape) >= 3
    narrow_sums: true
    cause: avg-pooling-sums-in-16-bits
    reason: A window's sum is held in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/ops/declarable/helpers/cpu/convolutions_pooling2d.cpp, pooling2d_
    case:
      dtype: float16
      inputs:
        x: [[[[2048, 1, -2048]]]]
      attrs: {kernel_shape: [1, 3]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: avg_pool2d
    check: gradient
    route: [avgpool2d_bp, avgpool2d_bp/f, avgpool2d_bp/view, avgpool2d_bp/prefilled, SameDiff.AvgPooling2D, avgpool2d_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and any(k > s for k, s in zip(kernel_shape, strides)) and prod(kernel_shape) >= 25
    narrow_sums: true
    cause: pooling-bp-sums-in-16-bits
    reason: Where windows overlap, their gradients are added one by one into the 16-bit result.
    source: libnd4j/include/ops/declarable/helpers/cpu/convolutions_pooling2dBP.cpp, pooling2dBP_
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [1, 1, 1, 1023], values: 0}
      attrs: {kernel_shape: [1, 512], strides: [1, 1]}
      dy: {shape: [1, 1, 1, 512], values: 1}
