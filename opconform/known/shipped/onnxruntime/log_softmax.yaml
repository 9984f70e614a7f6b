format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: log_softmax
    check: forward
    verdicts: [special]
    when: dtype(x) == 'float64' and any_nan(x)
    cause: log-softmax-floors-a-sum-of-nan
    reason: In float64, a sum that is NaN is taken as 1e-20, so the other elements of its row are numbers.
    source: Experiments; ONNX's documentation of LogSoftmax, whose formula gives NaN for the whole row
    case:
      inputs:
        x: {dtype: float64, values: [1, .nan]}
