format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: binary_cross_entropy
    check: gradient
    route: [SameDiff.LogLoss]
    verdicts: [wrong_value, special]
    reason: doDiff never uses dy, so the gradient is that for a dy of 1.
    case:
      inputs:
        probability: 0.25
        target: 1
      dy: 10

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: binary_cross_entropy
    check: invalid
    route: ["infer: LogLoss.calculateOutputDataTypes"]
    breaks: input_count
    verdicts: [accepted]
    reason: The dtype rule does not check the exact number of inputs, so one too few or too many is not refused.
    case:
      inputs:
        probability: 0

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: binary_cross_entropy
    check: forward
    route: [log_loss, log_loss/f, log_loss/view, log_loss/prefilled, SameDiff.LogLoss, log_loss/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(probability) in ['float16', 'bfloat16'] and reduction != 'none' and size(probability) >= 3
    reason: The losses are summed in 16 bits, so a long sum stops growing.
    case:
      dtype: bfloat16
      inputs:
        probability: {shape: [1024], values: 0.5}
        target: {shape: [1024], values: 1}
      attrs: {reduction: sum}
