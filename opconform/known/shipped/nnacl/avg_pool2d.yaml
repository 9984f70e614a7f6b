format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: avg_pool2d
    check: forward
    route: ["CreateKernel(AvgPoolFusion)", "CreateKernel(AvgPoolFusion)/3 tasks"]
    verdicts: [special]
    when: any_nonfinite(x)
    cause: pooling-clamps-to-flt-max
    reason: Every result is clamped to ±FLT_MAX, so NaN and infinities become finite.
    source: kernel/pooling.c, PoolingPrepare; fp32/pooling_fp32.c, AvgPoolingBatch and MaxPoolingBatch
    case:
      inputs:
        x: [[[[nan]]]]
      attrs: {kernel_shape: [1, 1], strides: [1, 1], pads: [0, 0, 0, 0], count_include_pad: false}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: avg_pool2d
    check: invalid
    route: ["infer: PoolingInferShape"]
    breaks: four_dims
    verdicts: [accepted]
    severity: intended
    cause: pooling-takes-ranks-3-to-8
    reason: Shape inference allows any rank from 3 to 8, not just 4.
    source: "infer/pooling_infer.c, PoolingInferShape: its guard names these ranks"
    case:
      inputs:
        x: [[[0]]]
      attrs: {kernel_shape: [0, 0], strides: [1, 1], pads: [0, 0, 0, 0], count_include_pad: false}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: avg_pool2d
    check: invalid
    route: ["infer: PoolingInferShape"]
    breaks: kernel_positive
    verdicts: [accepted]
    cause: pooling-window-unchecked
    reason: Shape inference does not check that the kernel's sizes are positive.
    source: infer/pooling_infer.c, PoolingInferShape
    case:
      inputs:
        x: [[[[0]]]]
      attrs: {kernel_shape: [0, 0], strides: [1, 1], pads: [0, 0, 0, 0], count_include_pad: false}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: avg_pool2d
    check: forward
    route: ["CreateKernel(AvgPoolFusion)", "CreateKernel(AvgPoolFusion)/3 tasks"]
    verdicts: [wrong_shape, rejected]
    when: >-
      ceil_mode and any(-((kernel_shape[i] - shape(x)[2 + i] - pads[i] - pads[2 + i]) // strides[i]) *
      strides[i] >= shape(x)[2 + i] + pads[i] for i in range(2))
    cause: pooling-ceil-keeps-a-window-past-the-image
    reason: With ceil_mode, shape inference keeps a last window that starts past the image, and the kernel then refuses it.
    source: infer/pooling_infer.c, PoolingInferShape
    case:
      inputs:
        x: [[[[0, 0]]]]
      attrs: {kernel_shape: [1, 1], strides: [1, 2], ceil_mode: true}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: avg_pool2d
    check: forward
    route: ["CreateKernel(AvgPoolFusion)", "CreateKernel(AvgPoolFusion)/3 tasks"]
    verdicts: [wrong_shape]
    when: 0 in shape(y)[2:]
    severity: intended
    cause: pooling-gives-at-least-one-pixel
    reason: A window that is wider than the padded image gives one pixel, not none.
    source: "infer/pooling_infer.c, PoolingInferShape: it raises each size to 1"
    case:
      inputs:
        x: [[[[0]]]]
      attrs: {kernel_shape: [1, 2]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: avg_pool2d
    check: infer
    route: [PoolingInferShape]
    verdicts: [wrong_shape]
    when: >-
      ceil_mode and any(-((kernel_shape[i] - shape(x)[2 + i] - pads[i] - pads[2 + i]) // strides[i]) *
      strides[i] >= shape(x)[2 + i] + pads[i] for i in range(2))
    cause: pooling-ceil-keeps-a-window-past-the-image
    reason: With ceil_mode, shape inference keeps a last window that starts past the image.
    source: infer/pooling_infer.c, PoolingInferShape
    case:
      inputs:
        x: [[[[0, 0]]]]
      attrs: {kernel_shape: [1, 1], strides: [1, 2], ceil_mode: true}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: avg_pool2d
    check: infer
    route: [PoolingInferShape]
    verdicts: [wrong_shape]
    when: 0 in shape(y)[2:]
    severity: intended
    cause: pooling-gives-at-least-one-pixel
    reason: A window that is wider than the padded image gives one pixel, not none.
    source: "infer/pooling_infer.c, PoolingInferShape: it raises each size to 1"
    case:
      inputs:
        x: [[[[0]]]]
      attrs: {kernel_shape: [1, 2]}
