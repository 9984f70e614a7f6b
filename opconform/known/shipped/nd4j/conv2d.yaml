format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d
    check: gradient
    route: [conv2d_bp, conv2d_bp/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    cause: conv2d-bp-has-no-empty-case
    reason: An empty batch kills the JVM.
    source: libnd4j/include/ops/declarable/generic/nn/convo/conv2d.cpp, conv2d_bp
    case:
      inputs:
        x: {shape: [0, 1, 1, 1]}
        w: [[[[1]]]]
      dy: {shape: [0, 1, 1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d
    check: invalid
    route: [conv2d, depthwise_conv2d]
    breaks: dilations_positive
    verdicts: [accepted]
    cause: window-dilation-unchecked
    reason: A dilation of 0 is not refused.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizePool2D
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
      attrs: {dilations: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d
    check: invalid
    route: ["infer: conv2d.calculateOutputShape", "infer: depthwise_conv2d.calculateOutputShape"]
    breaks: dilations_positive
    verdicts: [accepted]
    cause: window-dilation-unchecked
    reason: The shape function does not refuse a dilation of 0.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizePool2D
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
      attrs: {dilations: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d
    check: invalid
    route: [conv2d, depthwise_conv2d]
    breaks: strides_positive
    verdicts: [crash]
    cause: window-stride-unchecked
    reason: A stride of 0 is not refused, and kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizePool2D
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
      attrs: {strides: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d
    check: invalid
    route: ["infer: conv2d.calculateOutputShape", "infer: depthwise_conv2d.calculateOutputShape"]
    breaks: strides_positive
    verdicts: [crash]
    cause: window-stride-unchecked
    reason: A stride of 0 is not refused by the shape function, and kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizePool2D
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
      attrs: {strides: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d
    check: invalid
    route: ["infer: Conv2D.calculateOutputDataTypes", "infer: DepthwiseConv2D.calculateOutputDataTypes"]
    breaks: dtype_allowed
    verdicts: [accepted]
    cause: conv2d-dtype-rule-takes-integers
    reason: The dtype rule lets through dtypes that the op refuses.
    source: org/nd4j/linalg/api/ops/impl/layers/convolution/Conv2D.java, calculateOutputDataTypes
    case:
      inputs:
        x: {dtype: int32, values: [[[[1]]]]}
        w: {dtype: int32, values: [[[[1]]]]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d
    check: forward
    route: [conv2d, conv2d/f, conv2d/view, conv2d/prefilled, SameDiff.Conv2D, conv2d/3 threads, depthwise_conv2d, depthwise_conv2d/f, depthwise_conv2d/view, depthwise_conv2d/prefilled, SameDiff.DepthwiseConv2D, depthwise_conv2d/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and prod(shape(w)[1:]) >= 2
    narrow_sums: true
    cause: gemm-sums-in-16-bits
    reason: The matrix product holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      dtype: float16
      inputs:
        x: {shape: [1, 3, 1, 1], values: [2048, 1, -2048]}
        w: {shape: [1, 3, 1, 1], values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d
    check: gradient
    route: [conv2d_bp, conv2d_bp/f, conv2d_bp/view, conv2d_bp/prefilled, SameDiff.Conv2D, conv2d_bp/3 threads, depthwise_conv2d_bp, depthwise_conv2d_bp/f, depthwise_conv2d_bp/view, depthwise_conv2d_bp/prefilled, SameDiff.DepthwiseConv2D, depthwise_conv2d_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and size(y) >= 2
    narrow_sums: true
    cause: gemm-sums-in-16-bits
    reason: The matrix product holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      dtype: float16
      inputs:
        x: [[[[1, 1, 1]]]]
        w: [[[[1]]]]
      dy: [[[[2048, 1, -2048]]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d
    check: forward
    route: [conv2d, SameDiff.Conv2D, conv2d/3 threads]
    verdicts: [crash]
    when: size(x) == 0 and given(bias)
    cause: add-bias-has-no-empty-case
    reason: An empty batch with a bias kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/cpu/addBias.cpp, addBias_
    case:
      inputs:
        x: {shape: [0, 1, 1, 1]}
        w: {shape: [1, 1, 1, 1], values: 1}
        bias: [1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d
    check: forward
    route: [depthwise_conv2d, depthwise_conv2d/f, depthwise_conv2d/view, depthwise_conv2d/prefilled, SameDiff.DepthwiseConv2D, depthwise_conv2d/3 threads]
    verdicts: [rejected]
    when: size(w) == size(y) == groups
    cause: mmul-takes-a-batch-of-1x1-matrices-for-a-vector
    reason: With one tap and one output for each channel, the batch of 1 x 1 products is taken for a dot product, which throws.
    source: libnd4j/include/helpers/impl/MmulHelper.cpp, MmulHelper::mmul
    case:
      inputs:
        x: {shape: [1, 2, 1, 1], values: 1}
        w: {shape: [2, 1, 1, 1], values: 1}
      attrs: {groups: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d
    check: gradient
    route: [depthwise_conv2d_bp, depthwise_conv2d_bp/f, depthwise_conv2d_bp/view, depthwise_conv2d_bp/prefilled, SameDiff.DepthwiseConv2D, depthwise_conv2d_bp/3 threads]
    verdicts: [rejected]
    when: size(w) == size(y) == groups
    cause: mmul-takes-a-batch-of-1x1-matrices-for-a-vector
    reason: With one tap and one output for each channel, the batch of 1 x 1 products is taken for a dot product, which throws.
    source: libnd4j/include/helpers/impl/MmulHelper.cpp, MmulHelper::mmul
    case:
      inputs:
        x: {shape: [1, 2, 1, 1], values: 1}
        w: {shape: [2, 1, 1, 1], values: 1}
      attrs: {groups: 2}
      dy: {shape: [1, 2, 1, 1], values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d
    check: forward
    route: [depthwise_conv2d, SameDiff.DepthwiseConv2D, depthwise_conv2d/3 threads]
    verdicts: [rejected]
    when: size(x) == 0
    cause: depthwise-conv2d-has-no-empty-case
    reason: An empty batch is refused by the batched matrix product.
    source: libnd4j/include/ops/declarable/helpers/cpu/convolutions_depthwiseConv2d.cpp
    case:
      inputs:
        x: {shape: [0, 2, 1, 1]}
        w: {shape: [2, 1, 1, 1], values: 1}
      attrs: {groups: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d
    check: gradient
    route: [depthwise_conv2d_bp, depthwise_conv2d_bp/3 threads]
    verdicts: [rejected]
    when: size(x) == 0
    cause: depthwise-conv2d-has-no-empty-case
    reason: An empty batch is refused by the batched matrix product.
    source: libnd4j/include/ops/declarable/helpers/cpu/convolutions_depthwiseConv2dBP.cpp
    case:
      inputs:
        x: {shape: [0, 2, 1, 1]}
        w: {shape: [2, 1, 1, 1], values: 1}
      attrs: {groups: 2}
      dy: {shape: [0, 2, 1, 1]}
