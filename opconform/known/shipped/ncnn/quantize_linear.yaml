format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: quantize_linear
    check: forward
    verdicts: [wrong_value, special]
    when: lowest(x) < -127.4 * lowest(y_scale)
    severity: intended
    cause: int8-is-symmetric
    reason: ncnn's levels run from -127 to 127. Quantize saturates at -127.
    source: src/layer/quantize.cpp, float2int8
    case:
      dtype: float32+int8
      inputs:
        x: [-128]
        y_scale: 1
        y_zero_point: 0

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: quantize_linear
    check: forward
    verdicts: [wrong_value, special]
    when: highest(x) > 2.1e9 * lowest(y_scale)
    cause: quantize-overflows-int32
    reason: The level is converted to int32 before it is saturated, so a value over 2^31 gives -127.
    source: src/layer/x86/x86_usability.h, float2int8 and float2int8_sse
    case:
      dtype: float32+int8
      inputs:
        x: [3000000000.0]
        y_scale: 1
        y_zero_point: 0
