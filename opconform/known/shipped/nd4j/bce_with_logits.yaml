format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: bce_with_logits
    check: forward
    route: [sigm_cross_entropy_loss, sigm_cross_entropy_loss/f, sigm_cross_entropy_loss/view, sigm_cross_entropy_loss/prefilled, SameDiff.SigmoidCrossEntropyLoss, sigm_cross_entropy_loss/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(logits) in ['float16', 'bfloat16'] and reduction != 'none' and size(logits) >= 3
    narrow_sums: true
    cause: sum-reduction-held-in-16-bits
    reason: The losses are summed in 16 bits, so a long sum stops growing.
    source: libnd4j/include/ops/ops.h, Sum
    case:
      dtype: bfloat16
      inputs:
        logits: {shape: [1024], values: 0}
        target: {shape: [1024], values: 1}
      attrs: {reduction: sum}
