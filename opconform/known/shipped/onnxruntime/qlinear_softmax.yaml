format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: qlinear_softmax
    check: invalid
    route: [com.microsoft.QLinearSoftmax]
    breaks: one_scale_per_tensor
    verdicts: [accepted]
    cause: qlinear-softmax-scales-unchecked
    reason: A scale or a zero point of several elements is not refused.
    source: the runtime's schema of QLinearSoftmax, by which each must be a scalar
    case:
      inputs:
        x: {dtype: uint8, values: [0]}
        x_scale: 1
        x_zero_point: {dtype: uint8, values: 0}
        y_scale: [1, 1]
        y_zero_point: {dtype: uint8, values: 0}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: qlinear_softmax
    check: forward
    route:
      [com.microsoft.QLinearSoftmax, com.microsoft.QLinearSoftmax/3 threads, com.microsoft.QLinearSoftmax/static,
       com.microsoft.QLinearSoftmax/static/3 threads]
    verdicts: [wrong_value]
    when: >-
      any(some((share / y_scale - steps > 0.999) & (steps + y_zero_point < (255 if dtype(x) == 'uint8' else 127)))
      for share in [1 / row_sum(2.718281828 ** ((x - row_max(x, axis)) * x_scale), axis)]
      for steps in [(share * (1 / y_scale // 1) + 0.499) // 1])
    cause: qlinear-softmax-floors-the-inverse-scale
    reason: The inverse of y_scale is rounded down to a whole number, so a large probability comes out up to 1.5 steps low.
    source: onnxruntime/contrib_ops/cpu/quantization/qlinear_softmax.cc, ComputeInternal
    case:
      inputs:
        x: {dtype: uint8, values: [175, 102]}
        x_scale: 0.08
        x_zero_point: {dtype: uint8, values: 0}
        y_scale: 0.0054674596
        y_zero_point: {dtype: uint8, values: 0}
