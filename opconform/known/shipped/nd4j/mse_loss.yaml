format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: mse_loss
    check: gradient
    route: [SameDiff.MeanSquaredErrorLoss]
    verdicts: [wrong_value, special]
    reason: doDiff never uses dy, so the gradient is that for a dy of 1.
    case:
      inputs:
        prediction: 3
        target: 1
      dy: 10

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: mse_loss
    check: invalid
    route: ["infer: MeanSquaredErrorLoss.calculateOutputDataTypes"]
    breaks: input_count
    verdicts: [accepted]
    reason: The dtype rule does not check the exact number of inputs, so one too few or too many is not refused.
    case:
      inputs:
        prediction: 0

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: mse_loss
    check: forward
    route: [mean_sqerr_loss, mean_sqerr_loss/f, mean_sqerr_loss/view, mean_sqerr_loss/prefilled, SameDiff.MeanSquaredErrorLoss, mean_sqerr_loss/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(prediction) in ['float16', 'bfloat16'] and reduction != 'none' and size(prediction) >= 3
    reason: The losses are summed in 16 bits, so a long sum stops growing.
    case:
      dtype: bfloat16
      inputs:
        prediction: {shape: [1024], values: 1}
        target: {shape: [1024], values: 0}
      attrs: {reduction: sum}
