format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: im2col
    check: invalid
    route: [im2col, "infer: im2col.calculateOutputShape"]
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
    op: im2col
    check: invalid
    route: [im2col, "infer: im2col.calculateOutputShape"]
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
    op: im2col
    check: invalid
    route: [im2col, "infer: im2col.calculateOutputShape"]
    breaks: dilations_positive
    verdicts: [accepted]
    cause: window-dilation-unchecked
    reason: A dilation of 0 is not refused.
    source: libnd4j/include/ops/declarable/helpers/convolutions.h, calcOutSizePool2D
    case:
      inputs:
        x: {shape: [1, 1, 1, 1], values: 1}
      attrs: {kernel_shape: [1, 1], dilations: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: im2col
    check: invalid
    route: ["infer: im2col.calculateOutputShape"]
    breaks: rank_matches
    verdicts: [accepted]
    cause: im2col-shape-function-ignores-rank
    reason: The shape function does not check the input's rank.
    source: libnd4j/include/ops/declarable/generic/nn/convo/im2col.cpp, DECLARE_SHAPE_FN(im2col)
    case:
      inputs:
        x: {shape: [1, 1, 1, 1, 1], values: 1}
      attrs: {kernel_shape: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: im2col
    check: gradient
    route: [im2col_bp, im2col_bp/f, im2col_bp/view, im2col_bp/prefilled, im2col_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and any(span > s for span, s in zip(window_spans(kernel_shape, dilations), strides))
    narrow_sums: true
    cause: col2im-sums-in-16-bits
    reason: Where blocks overlap, their pixels are added one by one into the 16-bit result.
    source: libnd4j/include/ops/declarable/helpers/cpu/col2im.cpp, col2im_
    case:
      dtype: float16
      inputs:
        x: {shape: [1, 1, 1, 5], values: 0}
      attrs: {kernel_shape: [1, 3]}
      dy: {shape: [1, 3, 3], values: [0, 0, -2048, 0, 1, 0, 2048, 0, 0]}
