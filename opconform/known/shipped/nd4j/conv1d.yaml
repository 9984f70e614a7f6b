format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv1d
    check: forward
    route: [conv1d, conv1d/f, conv1d/view, conv1d/prefilled, SameDiff.Conv1D, conv1d/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and prod(shape(w)[1:]) >= 2
    narrow_sums: true
    cause: gemm-sums-in-16-bits
    reason: The matrix product holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      dtype: float16
      inputs:
        x: {shape: [1, 3, 1], values: [2048, 1, -2048]}
        w: {shape: [1, 3, 1], values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv1d
    check: gradient
    route: [conv1d_bp, conv1d_bp/f, conv1d_bp/view, conv1d_bp/prefilled, SameDiff.Conv1D, conv1d_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and size(y) >= 2
    narrow_sums: true
    cause: gemm-sums-in-16-bits
    reason: The matrix product holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      dtype: float16
      inputs:
        x: {shape: [1, 1, 3], values: 1}
        w: {shape: [1, 1, 1], values: 1}
      dy: {shape: [1, 1, 3], values: [2048, 1, -2048]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv1d
    check: gradient
    route: [conv1d_bp, conv1d_bp/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    cause: conv2d-bp-has-no-empty-case
    reason: An empty batch kills the JVM.
    source: libnd4j/include/ops/declarable/generic/nn/convo/conv1d.cpp, conv1d_bp
    case:
      inputs:
        x: {shape: [0, 1, 1]}
        w: {shape: [1, 1, 1], values: 1}
      dy: {shape: [0, 1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv1d
    check: invalid
    route: [conv1d, "infer: conv1d.calculateOutputShape"]
    breaks: dilations_positive
    verdicts: [accepted]
    cause: window-dilation-unchecked
    reason: A dilation of 0 is not refused.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizePool2D
    case:
      inputs:
        x: {shape: [1, 1, 1], values: 1}
        w: {shape: [1, 1, 1], values: 1}
      attrs: {dilations: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv1d
    check: invalid
    route: [conv1d, "infer: conv1d.calculateOutputShape"]
    breaks: strides_positive
    verdicts: [crash]
    cause: window-stride-unchecked
    reason: A stride of 0 is not refused, and kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizePool2D
    case:
      inputs:
        x: {shape: [1, 1, 1], values: 1}
        w: {shape: [1, 1, 1], values: 1}
      attrs: {strides: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv1d
    check: invalid
    route: ["infer: Conv1D.calculateOutputDataTypes"]
    breaks: dtype_allowed
    verdicts: [accepted]
    cause: conv2d-dtype-rule-takes-integers
    reason: The dtype rule lets through dtypes that the op refuses.
    source: org/nd4j/linalg/api/ops/impl/layers/convolution/Conv1D.java, calculateOutputDataTypes
    case:
      inputs:
        x: {dtype: int32, shape: [1, 1, 1], values: 1}
        w: {dtype: int32, shape: [1, 1, 1], values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv1d
    check: forward
    route: [conv1d, SameDiff.Conv1D, conv1d/3 threads]
    verdicts: [crash]
    when: size(x) == 0 and given(bias)
    cause: add-bias-has-no-empty-case
    reason: An empty batch with a bias kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/cpu/addBias.cpp, addBias_
    case:
      inputs:
        x: {shape: [0, 1, 1]}
        w: {shape: [1, 1, 1], values: 1}
        bias: [1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: conv1d
    check: invalid
    route: ["infer: conv1d.calculateOutputShape"]
    breaks: channels_match
    verdicts: [accepted]
    cause: conv1d-shape-function-ignores-channels
    reason: The shape function works out the weights' expected shape, and does not compare it.
    source: libnd4j/include/ops/declarable/generic/nn/convo/conv1d.cpp, DECLARE_SHAPE_FN(conv1d)
    case:
      inputs:
        x: [[[1]]]
        w: [[[1], [1]]]
