format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d_transpose
    check: gradient
    route: [deconv2d_bp, deconv2d_bp/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    cause: deconv2d-bp-has-no-empty-case
    reason: An empty batch kills the JVM.
    source: libnd4j/include/ops/declarable/generic/nn/convo/deconv2d.cpp, deconv2d_bp
    case:
      inputs:
        x: {shape: [0, 1, 1, 1]}
        w: [[[[1]]]]
      dy: {shape: [0, 1, 1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d_transpose
    check: invalid
    route: [deconv2d]
    breaks: dilations_positive
    verdicts: [accepted]
    cause: deconv-dilation-unchecked
    reason: A dilation of 0 is not refused.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizeDeconv2D
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
      attrs: {dilations: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d_transpose
    check: invalid
    route: ["infer: deconv2d.calculateOutputShape"]
    breaks: dilations_positive
    verdicts: [accepted]
    cause: deconv-dilation-unchecked
    reason: The shape function does not refuse a dilation of 0.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizeDeconv2D
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
      attrs: {dilations: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d_transpose
    check: invalid
    route: [deconv2d]
    breaks: strides_positive
    verdicts: [accepted]
    cause: deconv-stride-unchecked
    reason: A stride of 0 is not refused.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizeDeconv2D
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
      attrs: {strides: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d_transpose
    check: invalid
    route: ["infer: deconv2d.calculateOutputShape"]
    breaks: strides_positive
    verdicts: [accepted]
    cause: deconv-stride-unchecked
    reason: The shape function does not refuse a stride of 0.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizeDeconv2D
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
      attrs: {strides: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d_transpose
    check: forward
    route: [deconv2d, deconv2d/f, deconv2d/view, deconv2d/prefilled, SameDiff.DeConv2D, deconv2d/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and size(x) >= 2
    narrow_sums: true
    cause: gemm-sums-in-16-bits
    reason: The matrix product holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      dtype: float16
      inputs:
        x: {shape: [1, 3, 1, 1], values: [2048, 1, -2048]}
        w: {shape: [3, 1, 1, 1], values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv2d_transpose
    check: gradient
    route: [deconv2d_bp, deconv2d_bp/f, deconv2d_bp/view, deconv2d_bp/prefilled, SameDiff.DeConv2D, deconv2d_bp/3 threads]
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
    op: conv2d_transpose
    check: forward
    route: [deconv2d, SameDiff.DeConv2D, deconv2d/3 threads]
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
