format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: lp_pool2d
    check: invalid
    route: [pnormpool2d, "infer: pnormpool2d.calculateOutputShape"]
    breaks: kernel_positive
    verdicts: [accepted]
    cause: window-kernel-size-unchecked
    reason: A kernel size of 0 is not refused.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizePool2D
    case:
      inputs:
        x: {shape: [1, 1, 1, 1], values: 1}
      attrs: {kernel_shape: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: lp_pool2d
    check: invalid
    route: [pnormpool2d, "infer: pnormpool2d.calculateOutputShape"]
    breaks: strides_positive
    verdicts: [crash]
    cause: window-stride-unchecked
    reason: A stride of 0 is not refused, and kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizePool2D
    case:
      inputs:
        x: {shape: [1, 1, 1, 1], values: 1}
      attrs: {kernel_shape: [1, 1], strides: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: lp_pool2d
    check: invalid
    route: ["infer: pnormpool2d.calculateOutputShape"]
    breaks: four_dims
    verdicts: [accepted]
    cause: pnormpool2d-shape-function-ignores-rank
    reason: The shape function does not check the input's rank.
    source: libnd4j/include/ops/declarable/generic/nn/pooling/pnormpool2d.cpp, DECLARE_SHAPE_FN(pnormpool2d)
    case:
      inputs:
        x: {shape: [1, 1, 1, 1, 1], values: 1}
      attrs: {kernel_shape: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: lp_pool2d
    check: forward
    route: [pnormpool2d, pnormpool2d/f, pnormpool2d/view, pnormpool2d/prefilled, pnormpool2d/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and prod(kernel_shape) >= 3
    narrow_sums: true
    cause: avg-pooling-sums-in-16-bits
    reason: A window's sum is held in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/ops/declarable/helpers/cpu/convolutions_pooling2d.cpp, pooling2d_
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [1, 1, 1, 512], values: 1}
      attrs: {kernel_shape: [1, 512], p: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: lp_pool2d
    check: gradient
    route: [pnormpool2d_bp, pnormpool2d_bp/f, pnormpool2d_bp/view, pnormpool2d_bp/prefilled, pnormpool2d_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and prod(kernel_shape) >= 3
    narrow_sums: true
    cause: pooling-bp-sums-in-16-bits
    reason: Where windows overlap, their gradients are added one by one into the 16-bit result.
    source: libnd4j/include/ops/declarable/helpers/cpu/convolutions_pooling2dBP.cpp, pooling2dBP_
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [1, 1, 1, 1023], values: 1}
      attrs: {kernel_shape: [1, 512], p: 1}
      dy: {shape: [1, 1, 1, 512], values: 1}
