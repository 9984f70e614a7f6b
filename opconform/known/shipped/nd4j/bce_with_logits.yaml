format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: bce_with_logits
    check: gradient
    route: [SameDiff.SigmoidCrossEntropyLoss]
    verdicts: [wrong_value, special]
    reason: doDiff never uses dy, so the gradient is that for a dy of 1.
    case:
      inputs:
        logits: 1
        target: 0
      dy: 10

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: bce_with_logits
    check: invalid
    route: ["infer: SigmoidCrossEntropyLoss.calculateOutputDataTypes"]
    breaks: input_count
    verdicts: [accepted]
    reason: The dtype rule does not check the exact number of inputs, so one too few or too many is not refused.
    case:
      inputs:
        logits: 0

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: bce_with_logits
    check: forward
    route: [sigm_cross_entropy_loss, sigm_cross_entropy_loss/f, sigm_cross_entropy_loss/view, sigm_cross_entropy_loss/prefilled, SameDiff.SigmoidCrossEntropyLoss, sigm_cross_entropy_loss/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(logits) in ['float16', 'bfloat16'] and reduction != 'none' and size(logits) >= 3
    reason: The losses are summed in 16 bits, so a long sum stops growing.
    case:
      dtype: bfloat16
      inputs:
        logits: {shape: [1024], values: 0}
        target: {shape: [1024], values: 1}
      attrs: {reduction: sum}
