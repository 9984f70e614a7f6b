format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: avg_pool2d
    check: forward
    route: [AVERAGE_POOL_2D/builtin, AVERAGE_POOL_2D/builtin/3 threads, AVERAGE_POOL_2D/reference]
    verdicts: [special]
    when: largest_magnitude(x) > 1e36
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
    op: avg_pool2d
    check: forward
    route: [AVERAGE_POOL_2D/xnnpack, AVERAGE_POOL_2D/xnnpack/3 threads]
    verdicts: [special]
    when: any_nonfinite(x)
    cause: output-clamp-loses-nan
    reason: The clamp of the result turns NaN into its lower end, which is -inf.
    source: XNNPACK, src/f32-avgpool/avgpool.c.in and f16-avgpool/f16c.c.in
    case:
      inputs:
        x: [[[[nan, 1]]]]
      attrs: {kernel_shape: [1, 2]}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: avg_pool2d
    check: invalid
    route: [AVERAGE_POOL_2D/builtin, AVERAGE_POOL_2D/reference]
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
    op: avg_pool2d
    check: forward
    route: [AVERAGE_POOL_2D/xnnpack, AVERAGE_POOL_2D/xnnpack/3 threads]
    verdicts: [wrong_shape, rejected]
    when: shape(x)[0] == 0 and kernel_shape != [1, 1]
    unstable: true
    cause: xnnpack-leaves-sizes-unset
    reason: For an empty batch XNNPACK returns before it sets the result's height and width, so the shape is what the stack held.
    source: XNNPACK, src/operators/average-pooling-nhwc.c
    case:
      inputs:
        x: {shape: [0, 1, 2, 2]}
      attrs: {kernel_shape: [2, 2]}
