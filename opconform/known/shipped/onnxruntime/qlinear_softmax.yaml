format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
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
