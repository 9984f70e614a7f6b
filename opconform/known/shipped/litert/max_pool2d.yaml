format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: max_pool2d
    check: forward
    route: [MAX_POOL_2D/builtin, MAX_POOL_2D/builtin/3 threads, MAX_POOL_2D/reference]
    verdicts: [special]
    when: any_infinite(x)
    cause: no-activation-clamps-to-finite
    reason: With no fused activation the result is still clamped to the finite range, so an infinity becomes the largest finite number.
    source: tflite/kernels/kernel_util.h, CalculateActivationRange
    case:
      inputs:
        x: [[[[inf]]]]
      attrs: {kernel_shape: [1, 1]}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: max_pool2d
    check: forward
    route: [MAX_POOL_2D/reference, MAX_POOL_2D/builtin, MAX_POOL_2D/builtin/3 threads]
    verdicts: [special]
    when: any_nan(x)
    cause: extremes-pass-over-nan
    reason: The running maximum is kept unless a comparison with the pixel is true, so NaN is passed over.
    source: tflite/kernels/internal/reference/pooling.h, MaxPool
    case:
      inputs:
        x: [[[[nan, 1]]]]
      attrs: {kernel_shape: [1, 2]}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: max_pool2d
    check: forward
    route: [MAX_POOL_2D/xnnpack, MAX_POOL_2D/xnnpack/3 threads]
    verdicts: [special]
    when: any_nan(x)
    cause: extremes-pass-over-nan
    reason: The vector instruction gives its second operand if either is NaN, so a window with NaN gives another of its pixels, or -inf.
    source: XNNPACK, src/f32-maxpool/maxpool.c.in
    case:
      inputs:
        x: [[[[nan, 1]]]]
      attrs: {kernel_shape: [1, 2]}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: max_pool2d
    check: invalid
    route: [MAX_POOL_2D/builtin, MAX_POOL_2D/reference]
    breaks: kernel_positive
    verdicts: [accepted]
    cause: pool-kernel-unchecked
    reason: A window size below 1 is not refused.
    source: tflite/kernels/pooling.cc, GenericPrepare
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [0, 1]}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: max_pool2d
    check: forward
    route: [MAX_POOL_2D/xnnpack, MAX_POOL_2D/xnnpack/3 threads]
    verdicts: [wrong_shape, rejected]
    when: shape(x)[0] == 0 and kernel_shape != [1, 1]
    unstable: true
    cause: xnnpack-leaves-sizes-unset
    reason: For an empty batch XNNPACK returns before it sets the result's height and width, so the shape is what the stack held.
    source: XNNPACK, src/operators/max-pooling-nhwc.c
    case:
      inputs:
        x: {shape: [0, 1, 2, 2]}
      attrs: {kernel_shape: [2, 2]}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: max_pool2d
    check: invalid
    route: [MAX_POOL_2D/xnnpack]
    breaks: four_dims
    verdicts: [accepted]
    when: rank(x) > 4 or kernel_shape == [1, 1]
    cause: xnnpack-pool-rank-unchecked
    reason: Neither the delegate nor XNNPACK refuses an input with more than four dims.
    source: XNNPACK, src/subgraph/max-pooling-2d.c
    case:
      inputs:
        x: {shape: [1, 1, 2, 2, 2], values: 1}
      attrs: {kernel_shape: [2, 2]}
