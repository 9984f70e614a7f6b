format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: conv3d_transpose
    check: forward
    route: [CONV_3D_TRANSPOSE/builtin, CONV_3D_TRANSPOSE/builtin/3 threads, CONV_3D_TRANSPOSE/reference]
    verdicts: [special]
    when: largest_magnitude(x, w) > 1e18 or any_infinite(bias)
    cause: no-activation-clamps-to-finite
    reason: With no fused activation the result is still clamped to the finite range, so an infinity becomes the largest finite number.
    source: tflite/kernels/kernel_util.h, CalculateActivationRange
    case:
      inputs:
        x: [[[[[inf]]]]]
        w: [[[[[1]]]]]
