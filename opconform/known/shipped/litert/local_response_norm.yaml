format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: local_response_norm
    check: forward
    route: [LOCAL_RESPONSE_NORMALIZATION/reference]
    verdicts: [wrong_value, special]
    when: shape(x)[1] > size // 2 and (any_nan(x) or alpha / size * largest_magnitude(x) ** 2 * beta > 1e-6 * bias)
    cause: reference-lrn-drops-a-channel
    reason: The reference kernel ends its window one channel early. With a radius of 0 it sums nothing.
    source: tflite/kernels/internal/reference/reference_ops.h, LocalResponseNormalization
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {size: 1, alpha: 1, beta: 1}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: local_response_norm
    check: forward
    route: [LOCAL_RESPONSE_NORMALIZATION/builtin]
    verdicts: [wrong_value, special]
    when: shape(x)[1] > size // 2 + 1 and (any_nonfinite(x) or some(alpha / size * row_max(x * x, 1) > 300 * (bias + alpha / size * row_min(x * x, 1))))
    cause: lrn-running-sum-cancels
    reason: The window is a running sum, from which old squares are subtracted. A large square takes the later small ones with it, and after an infinity or a NaN every channel is NaN.
    source: tflite/kernels/internal/optimized/optimized_ops.h, LocalResponseNormalization
    case:
      inputs:
        x: [[[[1]], [[100000]], [[1]], [[1]], [[1]]]]
      attrs: {size: 3, alpha: 3, beta: 1}
