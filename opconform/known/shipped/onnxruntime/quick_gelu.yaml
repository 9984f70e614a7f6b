format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: quick_gelu
    check: forward
    verdicts: [wrong_value]
    when: some((alpha * x < -6) & (alpha * x > -90))
    cause: sigmoid-has-an-absolute-error
    reason: The sigmoid's absolute error is about one rounding of 1, so small results lose their digits.
    source: Experiments, in which Sigmoid alone errs in the same way
    case:
      inputs:
        x: -10
