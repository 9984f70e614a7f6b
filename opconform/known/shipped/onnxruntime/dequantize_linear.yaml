format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: dequantize_linear
    check: forward
    verdicts: [rejected]
    when: block_size > 0 and shape(x_scale) == [1]
    share: 1
    cause: one-block-is-taken-for-per-tensor
    reason: A vector that fits in one block is refused, since its one scale is taken to be the whole tensor's.
    source: core/providers/cpu/quantization/quantize_linear.cc, PrepareForQDQ
    case:
      inputs:
        x: {dtype: uint8, values: [0, 0]}
        x_scale: [1]
        x_zero_point: {dtype: uint8, values: [0]}
      attrs: {axis: 0, block_size: 2}
