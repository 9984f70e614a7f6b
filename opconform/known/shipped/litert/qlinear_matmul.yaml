format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: qlinear_matmul
    check: forward
    route: [FULLY_CONNECTED/builtin, FULLY_CONNECTED/reference]
    verdicts: [wrong_value]
    when: shape(a)[-1] == 0 and some(y_zero_point != 0)
    cause: fully-connected-zeroes-an-empty-product
    reason: With an empty inner axis the result is filled with zero bytes, and not with its zero point.
    source: tflite/kernels/fully_connected.cc, Eval
    case:
      dtype: int8+int8+float32
      inputs:
        a: {shape: [1, 0]}
        a_scale: 1
        a_zero_point: 0
        b: {shape: [0, 1]}
        b_scale: 1
        b_zero_point: 0
        y_scale: 1
        y_zero_point: 5
