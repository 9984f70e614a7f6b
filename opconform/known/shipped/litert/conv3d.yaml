format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: conv3d
    check: forward
    route: [CONV_3D/builtin, CONV_3D/builtin/3 threads, CONV_3D/reference]
    verdicts: [special]
    when: largest_magnitude(x, w) > 1e18 or any_infinite(bias)
    cause: no-activation-clamps-to-finite
    reason: With no fused activation the result is still clamped to the finite range, so an infinity becomes the largest finite number.
    source: tflite/kernels/kernel_util.h, CalculateActivationRange
    case:
      inputs:
        x: [[[[[inf]]]]]
        w: [[[[[1]]]]]

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: conv3d
    check: forward
    route: [CONV_3D/builtin, CONV_3D/builtin/3 threads]
    verdicts: [special]
    when: any_nan(x, w)
    cause: gemm-clamp-loses-nan
    reason: The product of the unfolded input is clamped to the finite range in a way that turns NaN into the largest number.
    source: tflite/kernels/cpu_backend_gemm_eigen.cc, and internal/optimized/optimized_ops.h, Conv3D
    case:
      inputs:
        x: {shape: [1, 4, 1, 1, 2], values: nan}
        w: {shape: [16, 4, 1, 1, 1], values: 1}
