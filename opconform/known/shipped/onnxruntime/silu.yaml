format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: silu
    check: forward
    route: [Swish, Swish/3 threads]
    verdicts: [rejected]
    cause: no-kernel-at-the-newest-opset
    reason: It runs the op in op set 24, and in none from 25 to 28.
    source: the runtime's own message, 'Could not find an implementation for Swish(24)'
    case:
      inputs:
        x: [1]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: silu
    check: infer
    route: [Swish]
    verdicts: [rejected]
    cause: no-kernel-at-the-newest-opset
    reason: It runs the op in op set 24, and in none from 25 to 28.
    source: the runtime's own message, 'Could not find an implementation for Swish(24)'
    case:
      inputs:
        x: [1]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: silu
    check: forward
    route: [Swish/opset24, Swish/opset24/3 threads]
    verdicts: [wrong_value]
    when: some((x < (-7.9 if dtype(x) == 'float64' else -6)) & (x > (-720 if dtype(x) == 'float64' else -95)))
    cause: sigmoid-has-an-absolute-error
    reason: The sigmoid's absolute error is about one rounding of 1, so small results lose their digits.
    source: Experiments, in which Sigmoid alone errs in the same way
    case:
      inputs:
        x: [-30]
