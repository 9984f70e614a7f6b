format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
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
