format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: quantize_linear
    check: forward
    route: [QUANTIZE/builtin, QUANTIZE/reference]
    verdicts: [wrong_value, special]
    when: largest_magnitude(x) > 2147000000 * lowest(y_scale)
    cause: quantize-casts-before-it-clamps
    reason: The quotient is cast to int32 before it is clamped, so past 2^31 it can saturate at the wrong end.
    source: tflite/kernels/internal/reference/quantize.h, AffineQuantize and PerChannelQuantize
    case:
      dtype: float32+int8
      inputs:
        x: [1e10]
        y_scale: 1
        y_zero_point: 0

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: quantize_linear
    check: forward
    route: [QUANTIZE/builtin, QUANTIZE/reference]
    verdicts: [crash]
    when: size(x) == 0 and size(y_scale) > 1
    cause: per-channel-loop-runs-once
    reason: The loop over the indices tests for its end only after the first element, so an empty tensor with several scales is read through a null pointer.
    source: tflite/kernels/internal/reference/quantize.h, PerChannelQuantize
    case:
      dtype: float32+int8
      inputs:
        x: {shape: [2, 0]}
        y_scale: [1, 1]
        y_zero_point: [0, 0]
      attrs: {axis: 0}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: quantize_linear
    check: forward
    route: [QUANTIZE/builtin]
    verdicts: [wrong_value, special]
    when: size(x) >= 8 and size(y_scale) == 1 and any_half(x / lowest(y_scale))
    cause: quantize-rounds-ties-two-ways
    reason: Whole blocks of eight elements round a half to even, and the rest of the same tensor rounds it away from zero, as the reference kernel does.
    source: tflite/kernels/internal/optimized/optimized_ops.h, AffineQuantize and RoundToNearest
    case:
      dtype: float32+int8
      inputs:
        x: {shape: [9], values: 0.5}
        y_scale: 1
        y_zero_point: 0

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: quantize_linear
    check: forward
    route: [QUANTIZE/xnnpack, QUANTIZE/xnnpack/3 threads, QUANTIZE of float16/xnnpack, QUANTIZE of float16/xnnpack/3 threads]
    verdicts: [crash]
    when: not lowest(y_scale) > 1.2e-38 or any_nonfinite(y_scale)
    cause: xnnpack-logs-through-a-null-context
    reason: While the delegate chooses its nodes it has no context to log to, and reporting a scale that is not a positive normal number reads through the null pointer. A tensor of zeros calibrates to such a scale.
    source: tflite/delegates/xnnpack/xnnpack_delegate.cc, VisitUnaryNode and CheckAffineQuantization
    case:
      dtype: float32+uint8
      inputs:
        x: [0]
        y_scale: 0
        y_zero_point: 0
