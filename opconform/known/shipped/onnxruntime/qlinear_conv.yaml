format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    op: qlinear_conv
    check: forward
    isa: [no_vnni]
    verdicts: [wrong_value]
    when: dtype(x) == 'uint8' and dtype(w) == 'int8' and prod(shape(w)[1:]) > 1 and 2 * highest(x) * largest_magnitude(w) > 32767
    severity: intended
    cause: byte-products-saturate-in-pairs
    reason: Without VNNI, each sum of two products of uint8 and int8 saturates at 16 bits.
    source: ONNX Runtime's quantization guide, on when to try U8U8; experiments on an emulated Haswell
    case:
      inputs:
        x: {dtype: uint8, values: [[[[255]], [[255]]]]}
        x_scale: 1
        x_zero_point: {dtype: uint8, values: 0}
        w: {dtype: int8, values: [[[[127]], [[127]]]]}
        w_scale: 1
        w_zero_point: {dtype: int8, values: 0}
        y_scale: 1000
        y_zero_point: {dtype: uint8, values: 0}
