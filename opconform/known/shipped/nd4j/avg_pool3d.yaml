format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: avg_pool3d
    check: invalid
    route: [avgpool3dnew, "infer: avgpool3dnew.calculateOutputShape"]
    breaks: kernel_positive
    verdicts: [accepted]
    cause: window-kernel-size-unchecked
    reason: A kernel size of 0 is not refused.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizePool3D
    case:
      inputs:
        x: {shape: [1, 1, 1, 1, 1], values: 1}
      attrs: {kernel_shape: [0, 1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: avg_pool3d
    check: invalid
    route: [avgpool3dnew, "infer: avgpool3dnew.calculateOutputShape"]
    breaks: strides_positive
    verdicts: [crash]
    cause: window-stride-unchecked
    reason: A stride of 0 is not refused, and kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizePool3D
    case:
      inputs:
        x: {shape: [1, 1, 1, 1, 1], values: 1}
      attrs: {kernel_shape: [1, 1, 1], strides: [0, 1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: avg_pool3d
    check: invalid
    route: ["infer: avgpool3dnew.calculateOutputShape"]
    breaks: five_dims
    verdicts: [accepted]
    cause: avgpool3d-shape-function-ignores-rank
    reason: The shape function does not check the input's rank.
    source: libnd4j/include/ops/declarable/generic/nn/pooling/avgpool3d.cpp, DECLARE_SHAPE_FN(avgpool3dnew)
    case:
      inputs:
        x: {shape: [1, 1, 1, 1, 1, 1], values: 1}
      attrs: {kernel_shape: [1, 1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: avg_pool3d
    check: forward
    route: [SameDiff.AvgPooling3D]
    verdicts: [wrong_shape, wrong_value, special, rejected, crash]
    when: any(each[1] != each[2] for each in [kernel_shape, strides, pads, dilations])
    cause: pooling3d-swaps-height-and-width
    reason: Pooling3D.addArgs passes the width's kernel size, stride, padding and dilation where the op takes the height's, and the other way round.
    source: org/nd4j/linalg/api/ops/impl/layers/convolution/Pooling3D.java, addArgs
    case:
      inputs:
        x: {shape: [1, 1, 1, 2, 2], values: [1, 2, 3, 4]}
      attrs: {kernel_shape: [1, 1, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: avg_pool3d
    check: gradient
    route: [SameDiff.AvgPooling3D]
    verdicts: [wrong_shape, wrong_value, special, rejected, crash, corrupted, timeout]
    when: any(each[1] != each[2] for each in [kernel_shape, strides, pads, dilations])
    cause: pooling3d-swaps-height-and-width
    reason: Pooling3D.addArgs passes the width's kernel size, stride, padding and dilation where the op takes the height's, and the other way round.
    source: org/nd4j/linalg/api/ops/impl/layers/convolution/Pooling3D.java, addArgs
    case:
      inputs:
        x: {shape: [1, 1, 1, 2, 2], values: [1, 2, 3, 4]}
      attrs: {kernel_shape: [1, 1, 2]}
      dy: {shape: [1, 1, 1, 2, 1], values: [1, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: avg_pool3d
    check: forward
    route: [avgpool3dnew, avgpool3dnew/f, avgpool3dnew/view, avgpool3dnew/prefilled, SameDiff.AvgPooling3D, avgpool3dnew/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and prod(kernel_shape) >= 3
    narrow_sums: true
    cause: avg-pooling-sums-in-16-bits
    reason: A window's sum is held in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/ops/declarable/helpers/cpu/convolutions_pooling3d.cpp, pooling3d_
    case:
      dtype: float16
      inputs:
        x: {shape: [1, 1, 3, 1, 1], values: [2048, 1, -2048]}
      attrs: {kernel_shape: [3, 1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: avg_pool3d
    check: gradient
    route: [avgpool3dnew_bp, avgpool3dnew_bp/f, avgpool3dnew_bp/view, avgpool3dnew_bp/prefilled, SameDiff.AvgPooling3D, avgpool3dnew_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and any(span > s for span, s in zip(window_spans(kernel_shape, dilations), strides))
    narrow_sums: true
    cause: pooling-bp-sums-in-16-bits
    reason: Where windows overlap, their gradients are added one by one into the 16-bit result.
    source: libnd4j/include/ops/declarable/helpers/cpu/convolutions_pooling3dBP.cpp, pooling3dBP_
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [1, 1, 1023, 1, 1], values: 0}
      attrs: {kernel_shape: [512, 1, 1]}
      dy: {shape: [1, 1, 512, 1, 1], values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: avg_pool3d
    check: invalid
    route: ["infer: AvgPooling3D.calculateOutputDataTypes"]
    breaks: dtype_allowed
    verdicts: [accepted]
    cause: pooling3d-dtype-rule-takes-any-dtype
    reason: The dtype rule lets through dtypes that the op refuses.
    source: org/nd4j/linalg/api/ops/impl/layers/convolution/AvgPooling3D.java, calculateOutputDataTypes
    case:
      inputs:
        x: {dtype: int32, shape: [1, 1, 1, 1, 1], values: 1}
      attrs: {kernel_shape: [1, 1, 1]}
