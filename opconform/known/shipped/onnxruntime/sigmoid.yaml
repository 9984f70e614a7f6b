format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: sigmoid
    check: forward
    verdicts: [wrong_value]
    when: dtype(x) != 'float16' and some((x < (-7.9 if dtype(x) == 'float64' else -6)) & (x > (-710 if dtype(x) == 'float64' else -90)))
    cause: sigmoid-has-an-absolute-error
    reason: The absolute error is about one rounding of 1, so small results lose their digits.
    source: Experiments; ONNX's documentation of Sigmoid gives only the formula
    case:
      inputs:
        x: -30
