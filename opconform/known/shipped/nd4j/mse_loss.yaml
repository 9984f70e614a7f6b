format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: mse_loss
    check: forward
    route: [mean_sqerr_loss, mean_sqerr_loss/f, mean_sqerr_loss/view, mean_sqerr_loss/prefilled, SameDiff.MeanSquaredErrorLoss, mean_sqerr_loss/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(prediction) in ['float16', 'bfloat16'] and reduction != 'none' and size(prediction) >= 3
    narrow_sums: true
    cause: sum-reduction-held-in-16-bits
    reason: The losses are summed in 16 bits, so a long sum stops growing.
    source: libnd4j/include/ops/ops.h, Sum
    case:
      dtype: bfloat16
      inputs:
        prediction: {shape: [1024], values: 1}
        target: {shape: [1024], values: 0}
      attrs: {reduction: sum}
