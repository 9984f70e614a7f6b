format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: binary_cross_entropy
    check: forward
    route: [log_loss, log_loss/f, log_loss/view, log_loss/prefilled, SameDiff.LogLoss, log_loss/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(probability) in ['float16', 'bfloat16'] and reduction != 'none' and size(probability) >= 3
    narrow_sums: true
    cause: sum-reduction-held-in-16-bits
    reason: The losses are summed in 16 bits, so a long sum stops growing.
    source: libnd4j/include/ops/ops.h, Sum
    case:
      dtype: bfloat16
      inputs:
        probability: {shape: [1024], values: 0.5}
        target: {shape: [1024], values: 1}
      attrs: {reduction: sum}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: binary_cross_entropy
    check: gradient
    route: [SameDiff.LogLoss]
    verdicts: [wrong_value, special]
    parts: [dtarget]
    when: some((probability < 1) & (1 - probability < (0.005 if dtype(probability) == 'float16' else 0.02 if dtype(probability) == 'bfloat16' else 1e-04)))
    severity: edge
    cause: log-loss-label-gradient-cancels-near-one
    reason: The label's gradient is log(1 / p - 1), which cancels for a probability next to 1.
    source: libnd4j/include/ops/declarable/generic/loss/logLoss.cpp, log_loss_grad
    case:
      inputs:
        probability: 0.99999994
        target: 0
      dy: 1
