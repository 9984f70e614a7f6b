format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: quantize_linear
    check: forward
    verdicts: [rejected]
    when: block_size > 0 and shape(y_scale) == [1]
    share: 1
    cause: one-block-is-taken-for-per-tensor
    reason: A vector that fits in one block is refused, since its one scale is taken to be the whole tensor's.
    source: core/providers/cpu/quantization/quantize_linear.cc, PrepareForQDQ
    case:
      inputs:
        x: [0, 0]
        y_scale: [1]
        y_zero_point: {dtype: uint8, values: [0]}
      attrs: {axis: 0, block_size: 2}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: quantize_linear
    check: forward
    verdicts: [special]
    when: dtype(y_zero_point) == 'float8_e5m2' and not saturate and some((abs(x) >= 61430 * lowest(y_scale)) & (abs(x) < 65600 * highest(y_scale)))
    cause: float8-e5m2-rounds-up-to-nan
    reason: Without saturation, a quotient that rounds up to infinity in float8_e5m2 gives NaN.
    source: float8.h, the constructor of Float8E5M2 (it ORs the bits of infinity, 0x7C, into 0x7B)
    case:
      inputs:
        x: 61440
        y_scale: 1
        y_zero_point: {dtype: float8_e5m2, values: 0}
      attrs: {saturate: false}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: quantize_linear
    check: forward
    verdicts: [special]
    when: dtype(y_zero_point) == 'float8_e4m3fn' and not saturate and some((abs(x) >= 479 * lowest(y_scale)) & (abs(x) < 497 * highest(y_scale)))
    cause: float8-e4m3-saturates-unasked
    reason: Without saturation, a quotient from 480 up to 496 still gives 448 in float8_e4m3fn, and not NaN.
    source: float8.h, the constructor of Float8E4M3FN (it clears the last bit of 0x7F, whatever `saturate` is)
    case:
      inputs:
        x: 489
        y_scale: 1
        y_zero_point: {dtype: float8_e4m3fn, values: 0}
      attrs: {saturate: false}
