format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: conv_integer
    check: forward
    verdicts: [rejected]
    when: size(w_zero_point) > 1
    share: 1
    severity: intended
    cause: conv-integer-takes-one-zero-point
    reason: A zero point for each filter, which ONNX allows, is refused as not supported.
    source: core/providers/cpu/quantization/conv_integer.cc, as the error message says
    case:
      inputs:
        x: {dtype: uint8, values: [[[[0]]]]}
        w: {dtype: int8, values: [[[[0]]], [[[0]]]]}
        w_zero_point: {dtype: int8, values: [0, 0]}

  - backend: onnxruntime
    versions: [1.32.0]
    op: conv_integer
    check: forward
    isa: [no_vnni]
    verdicts: [wrong_value]
    when: dtype(w) == 'uint8' and dtype(x) == 'int8' and prod(shape(w)[1:]) > 1 and 2 * highest(w) * largest_magnitude(x) > 32767
    severity: intended
    cause: byte-products-saturate-in-pairs
    reason: Without VNNI, each sum of two products of uint8 and int8 saturates at 16 bits.
    source: ONNX Runtime's quantization guide, on when to try U8U8; experiments on an emulated Haswell
    case:
      inputs:
        x: {dtype: int8, values: [[[[127]], [[127]]]]}
        w: {dtype: uint8, values: [[[[255]], [[255]]]]}
