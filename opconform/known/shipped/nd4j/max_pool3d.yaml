format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: max_pool3d
    check: invalid
    route: [maxpool3dnew, "infer: maxpool3dnew.calculateOutputShape"]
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
    op: max_pool3d
    check: invalid
    route: [maxpool3dnew, "infer: maxpool3dnew.calculateOutputShape"]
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
    op: max_pool3d
    check: invalid
    route: ["infer: maxpool3dnew.calculateOutputShape"]
    breaks: five_dims
    verdicts: [accepted]
    cause: maxpool3d-shape-function-ignores-rank
    reason: The shape function does not check the input's rank.
    source: libnd4j/include/ops/declarable/generic/nn/pooling/maxpool3d.cpp, DECLARE_SHAPE_FN(maxpool3dnew)
    case:
      inputs:
        x: {shape: [1, 1, 1, 1, 1, 1], values: 1}
      attrs: {kernel_shape: [1, 1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: max_pool3d
    check: forward
    route: [SameDiff.MaxPooling3D]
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
    op: max_pool3d
    check: gradient
    route: [SameDiff.MaxPooling3D]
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
    op: max_pool3d
    check: forward
    route: [maxpool3dnew, maxpool3dnew/f, maxpool3dnew/view, maxpool3dnew/prefilled, SameDiff.MaxPooling3D, maxpool3dnew/3 threads]
    verdicts: [special]
    when: any_nan(x)
    cause: max-pooling-drops-nan
    reason: A comparison with NaN picks the other operand, so NaN is dropped.
    source: libnd4j/include/ops/declarable/helpers/cpu/convolutions_pooling3d.cpp, pooling3d_
    case:
      inputs:
        x: [[[[[nan]]]]]
      attrs: {kernel_shape: [1, 1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: max_pool3d
    check: forward
    route: [maxpool3dnew, maxpool3dnew/f, maxpool3dnew/view, maxpool3dnew/prefilled, SameDiff.MaxPooling3D, maxpool3dnew/3 threads]
    verdicts: [wrong_value, special]
    when: >-
      (lowest(x) == -inf or dtype(x) == 'float32' and lowest(x) < -3.4e38) and some(window_max(x,
      kernel_shape, strides, pads, dilations) < -3.4e38)
    severity: edge
    cause: max-pooling-starts-from-minus-the-largest
    reason: The maximum starts from a finite value, so it is never -inf, nor the lowest float32.
    source: libnd4j/include/ops/declarable/helpers/cpu/convolutions_pooling3d.cpp, pooling3d_
    case:
      inputs:
        x: [[[[[-inf]]]]]
      attrs: {kernel_shape: [1, 1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: max_pool3d
    check: gradient
    route: [maxpool3dnew_bp, maxpool3dnew_bp/f, maxpool3dnew_bp/view, maxpool3dnew_bp/prefilled, SameDiff.MaxPooling3D, maxpool3dnew_bp/3 threads]
    verdicts: [wrong_value, special]
    when: lowest(x) == -inf or dtype(x) == 'float32' and lowest(x) < -3.4e38
    severity: edge
    cause: max-pooling-bp-starts-from-minus-the-largest
    reason: The search starts from a finite value, so a leading -inf beats the lowest finite value.
    source: libnd4j/include/ops/declarable/helpers/cpu/convolutions_pooling3dBP.cpp, pooling3dBP_
    case:
      inputs:
        x: {dtype: float16, shape: [1, 1, 2, 1, 1], values: [-inf, -65504]}
      attrs: {kernel_shape: [2, 1, 1]}
      dy: [[[[[1]]]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: max_pool3d
    check: invalid
    route: ["infer: MaxPooling3D.calculateOutputDataTypes"]
    breaks: dtype_allowed
    verdicts: [accepted]
    cause: pooling3d-dtype-rule-takes-any-dtype
    reason: The dtype rule lets through dtypes that the op refuses.
    source: org/nd4j/linalg/api/ops/impl/layers/convolution/MaxPooling3D.java, calculateOutputDataTypes
    case:
      inputs:
        x: {dtype: bool, shape: [1, 1, 1, 1, 1], values: true}
      attrs: {kernel_shape: [1, 1, 1]}
