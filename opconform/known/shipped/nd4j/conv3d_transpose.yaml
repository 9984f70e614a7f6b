format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv3d_transpose
    check: forward
    route: [deconv3d, deconv3d/f, deconv3d/view, deconv3d/prefilled, SameDiff.DeConv3D, deconv3d/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and size(x) >= 2
    narrow_sums: true
    cause: gemm-sums-in-16-bits
    reason: The matrix product holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      dtype: float16
      inputs:
        x: {shape: [1, 3, 1, 1, 1], values: [2048, 1, -2048]}
        w: {shape: [3, 1, 1, 1, 1], values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv3d_transpose
    check: gradient
    route: [deconv3d_bp, deconv3d_bp/f, deconv3d_bp/view, deconv3d_bp/prefilled, SameDiff.DeConv3D, deconv3d_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and size(y) >= 2
    narrow_sums: true
    cause: gemm-sums-in-16-bits
    reason: The matrix product holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      dtype: float16
      inputs:
        x: {shape: [1, 1, 1, 1, 3], values: 1}
        w: {shape: [1, 1, 1, 1, 1], values: 1}
      dy: {shape: [1, 1, 1, 1, 3], values: [2048, 1, -2048]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv3d_transpose
    check: gradient
    route: [deconv3d_bp, deconv3d_bp/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    cause: deconv3d-bp-has-no-empty-case
    reason: An empty batch kills the JVM.
    source: libnd4j/include/ops/declarable/generic/nn/convo/deconv3d.cpp, deconv3d_bp
    case:
      inputs:
        x: {shape: [0, 1, 1, 1, 1]}
        w: {shape: [1, 1, 1, 1, 1], values: 1}
      dy: {shape: [0, 1, 1, 1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv3d_transpose
    check: invalid
    route: [deconv3d, "infer: deconv3d.calculateOutputShape"]
    breaks: dilations_positive
    verdicts: [accepted]
    cause: deconv-dilation-unchecked
    reason: A dilation of 0 is not refused.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizeDeconv3D
    case:
      inputs:
        x: {shape: [1, 1, 1, 1, 1], values: 1}
        w: {shape: [1, 1, 1, 1, 1], values: 1}
      attrs: {dilations: [0, 1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv3d_transpose
    check: invalid
    route: [deconv3d, "infer: deconv3d.calculateOutputShape"]
    breaks: strides_positive
    verdicts: [accepted]
    cause: deconv-stride-unchecked
    reason: A stride of 0 is not refused.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizeDeconv3D
    case:
      inputs:
        x: {shape: [1, 1, 1, 1, 1], values: 1}
        w: {shape: [1, 1, 1, 1, 1], values: 1}
      attrs: {strides: [0, 1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv3d_transpose
    check: invalid
    route: ["infer: DeConv3D.calculateOutputDataTypes"]
    breaks: dtype_allowed
    verdicts: [accepted]
    cause: conv2d-dtype-rule-takes-integers
    reason: The dtype rule lets through dtypes that the op refuses.
    source: org/nd4j/linalg/api/ops/impl/layers/convolution/DeConv3D.java, calculateOutputDataTypes
    case:
      inputs:
        x: {dtype: int32, shape: [1, 1, 1, 1, 1], values: 1}
        w: {dtype: int32, shape: [1, 1, 1, 1, 1], values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv3d_transpose
    check: forward
    route: [deconv3d, SameDiff.DeConv3D, deconv3d/3 threads]
    verdicts: [crash]
    when: size(x) == 0 and given(bias)
    cause: add-bias-has-no-empty-case
    reason: An empty batch with a bias kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/cpu/addBias.cpp, addBias_
    case:
      inputs:
        x: {shape: [0, 1, 1, 1, 1]}
        w: {shape: [1, 1, 1, 1, 1], values: 1}
        bias: [1]
