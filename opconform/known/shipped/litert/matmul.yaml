format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: matmul
    check: forward
    route: [FULLY_CONNECTED/builtin, FULLY_CONNECTED/builtin/3 threads, FULLY_CONNECTED/reference]
    verdicts: [special]
    when: largest_magnitude(a, b) > 1e18
    cause: no-activation-clamps-to-finite
    reason: With no fused activation the result is still clamped to the finite range, so an infinity becomes the largest finite number.
    source: tflite/kernels/kernel_util.h, CalculateActivationRange
    case:
      inputs:
        a: [[inf]]
        b: [[1]]

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: matmul
    check: forward
    route: [FULLY_CONNECTED/xnnpack, FULLY_CONNECTED/xnnpack/3 threads, BATCH_MATMUL/xnnpack, BATCH_MATMUL/xnnpack/3 threads, BATCH_MATMUL with weights/xnnpack, BATCH_MATMUL with weights/xnnpack/3 threads]
    verdicts: [special]
    when: dtype(a) == 'float16' and any_nonfinite(a, b)
    cause: output-clamp-loses-nan
    reason: The clamp of the result turns NaN into its lower end, which is -inf.
    source: XNNPACK, src/f16-gemm/avx512skx-broadcast.c.in
    case:
      dtype: float16
      inputs:
        a: [[nan]]
        b: [[1]]

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: matmul
    check: forward
    route: [BATCH_MATMUL/xnnpack, BATCH_MATMUL/xnnpack/3 threads, BATCH_MATMUL with weights/xnnpack, BATCH_MATMUL with weights/xnnpack/3 threads]
    verdicts: [rejected]
    when: size(a) == 0 or size(b) == 0
    cause: xnnpack-takes-what-it-cannot-reshape
    reason: The delegate takes a product with an empty inner axis, XNNPACK then refuses it, and the whole model fails to load. The built-in kernel gives zeros.
    source: XNNPACK, src/operators/batch-matrix-multiply-nc.c
    case:
      inputs:
        a: {shape: [1, 0]}
        b: {shape: [0, 1]}
