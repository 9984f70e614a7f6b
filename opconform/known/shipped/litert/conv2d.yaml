format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: conv2d
    check: forward
    route: [CONV_2D/builtin, CONV_2D/builtin/3 threads, CONV_2D/reference, DEPTHWISE_CONV_2D/builtin, DEPTHWISE_CONV_2D/builtin/3 threads, DEPTHWISE_CONV_2D/reference]
    verdicts: [special]
    when: largest_magnitude(x, w) > 1e18 or any_infinite(bias)
    cause: no-activation-clamps-to-finite
    reason: With no fused activation the result is still clamped to the finite range, so an infinity becomes the largest finite number.
    source: tflite/kernels/kernel_util.h, CalculateActivationRange
    case:
      inputs:
        x: [[[[inf]]]]
        w: [[[[1]]]]

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: conv2d
    check: forward
    route: [CONV_2D/xnnpack, CONV_2D/xnnpack/3 threads, DEPTHWISE_CONV_2D/xnnpack, DEPTHWISE_CONV_2D/xnnpack/3 threads]
    verdicts: [special]
    when: dtype(x) == 'float16' and any_nonfinite(x, w) or dtype(x) == 'float16' and any_nonfinite(bias)
    cause: output-clamp-loses-nan
    reason: The clamp of the result turns NaN into its lower end, which is -inf.
    source: XNNPACK, src/f16-gemm/avx512skx-broadcast.c.in
    case:
      dtype: float16
      inputs:
        x: [[[[nan]], [[1]]]]
        w: [[[[1]], [[1]]]]

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: conv2d
    check: invalid
    route: [CONV_2D/xnnpack, DEPTHWISE_CONV_2D/xnnpack]
    breaks: bias_matches
    verdicts: [accepted]
    when: rank(bias) == 1
    cause: xnnpack-bias-length-unchecked
    reason: The delegate checks the bias's rank but not its length, so a short one is read past its end.
    source: tflite/delegates/xnnpack/xnnpack_delegate.cc, VisitConv2DNode and VisitDepthwiseConv2DNode
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
        bias: [1, 2]
