format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: qlinear_matmul
    check: forward
    verdicts: [wrong_value]
    when: shape(a)[-1] == 0
    unstable: true
    cause: empty-integer-product-is-not-written
    reason: With an inner size of 0, the output is left as it was allocated.
    source: experiments, in which it fails as MatMulInteger does
    case:
      inputs:
        a: {dtype: uint8, values: []}
        a_scale: 1
        a_zero_point: {dtype: uint8, values: 0}
        b: {dtype: int8, values: []}
        b_scale: 1
        b_zero_point: {dtype: int8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: uint8, values: 1}

  - backend: onnxruntime
    versions: [1.32.0]
    op: qlinear_matmul
    check: forward
    isa: [no_vnni]
    verdicts: [wrong_value]
    when: dtype(a) == 'uint8' and dtype(b) == 'int8' and shape(a)[-1] > 1 and 2 * highest(a) * largest_magnitude(b) > 32767
    severity: intended
    cause: byte-products-saturate-in-pairs
    reason: Without VNNI, each sum of two products of uint8 and int8 saturates at 16 bits.
    source: ONNX Runtime's quantization guide, on when to try U8U8; experiments on an emulated Haswell
    case:
      inputs:
        a: {dtype: uint8, values: [255, 255]}
        a_scale: 1
        a_zero_point: {dtype: uint8, values: 0}
        b: {dtype: int8, values: [127, 127]}
        b_scale: 1
        b_zero_point: {dtype: int8, values: 0}
        y_scale: 1000
        y_zero_point: {dtype: uint8, values: 1}
