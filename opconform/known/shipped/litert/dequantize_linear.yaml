format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: dequantize_linear
    check: forward
    route: [DEQUANTIZE/builtin, DEQUANTIZE/reference]
    verdicts: [crash]
    when: size(x) == 0 and size(x_scale) > 1
    cause: per-channel-loop-runs-once
    reason: The loop over the indices tests for its end only after the first element, so an empty tensor with several scales is read through a null pointer.
    source: tflite/kernels/internal/reference/dequantize.h, PerChannelDequantize
    case:
      dtype: int8+float32
      inputs:
        x: {shape: [2, 0]}
        x_scale: [1, 1]
        x_zero_point: [0, 0]
      attrs: {axis: 0}
