format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: log_sigmoid
    check: forward
    route: [LogSigmoid, LogSigmoid/f, LogSigmoid/view, LogSigmoid/prefilled, SameDiff.LogSigmoid, LogSigmoid/3 threads]
    verdicts: [wrong_value, special]
    when: some(isfinite(x) & (x < (-11 if dtype(x) == 'float16' else -708 if dtype(x) == 'float64' else -87)))
    cause: log-sigmoid-takes-the-log-of-sigmoid
    reason: It is log(sigmoid(x)), so it is -inf where the sigmoid underflows.
    source: libnd4j/include/ops/ops.h, LogSigmoid
    case:
      inputs:
        x: [-200]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: log_sigmoid
    check: forward
    route: [LogSigmoid, LogSigmoid/f, LogSigmoid/view, LogSigmoid/prefilled, SameDiff.LogSigmoid, LogSigmoid/3 threads]
    verdicts: [wrong_value]
    when: some((x > (3.2 if dtype(x) in ['float16', 'bfloat16'] else 7.9 if dtype(x) == 'float64' else 7.2)) & (x < (17 if dtype(x) == 'float16' else 709 if dtype(x) == 'float64' else 88)))
    cause: log-sigmoid-takes-the-log-of-sigmoid
    reason: It is log(sigmoid(x)), so a small result is lost where the sigmoid rounds to 1.
    source: libnd4j/include/ops/ops.h, LogSigmoid
    case:
      inputs:
        x: [20]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: log_sigmoid
    check: gradient
    route: [SameDiff.LogSigmoid]
    verdicts: [wrong_value, special]
    when: lowest(x) < (-11 if dtype(x) == 'float16' else -708 if dtype(x) == 'float64' else -87)
    cause: log-sigmoid-gradient-divides-by-sigmoid
    reason: The gradient of the sigmoid is divided by the sigmoid, which gives NaN where that underflows.
    source: org/nd4j/linalg/api/ops/impl/transforms/strict/LogSigmoid.java, doDiff
    case:
      inputs:
        x: [-200]
      dy: [1]
