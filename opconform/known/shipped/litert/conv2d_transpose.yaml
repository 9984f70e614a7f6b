format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: conv2d_transpose
    check: forward
    route: [TRANSPOSE_CONV/builtin, TRANSPOSE_CONV/builtin/3 threads, TRANSPOSE_CONV/reference]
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
    op: conv2d_transpose
    check: invalid
    route: [TRANSPOSE_CONV/xnnpack]
    breaks: bias_matches
    verdicts: [accepted]
    when: rank(bias) == 1
    cause: xnnpack-bias-length-unchecked
    reason: The delegate checks the bias's rank but not its length, so a short one is read past its end.
    source: tflite/delegates/xnnpack/xnnpack_delegate.cc, VisitTransposeConvNode
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
        bias: [1, 2]

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: conv2d_transpose
    check: invalid
    route: [TRANSPOSE_CONV/xnnpack]
    breaks: strides_positive
    verdicts: [crash]
    when: 0 in strides
    cause: xnnpack-divides-by-the-stride
    reason: The delegate takes a remainder by the stride before anything has checked it.
    source: tflite/delegates/xnnpack/xnnpack_delegate.cc, CalculateTransposeConvPaddings
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
      attrs: {strides: [0, 1]}
