format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: huber_loss
    check: forward
    route: [huber_loss, huber_loss/f, huber_loss/view, huber_loss/prefilled, huber_loss/3 threads, SameDiff.HuberLoss]
    verdicts: [wrong_value, special]
    when: dtype(prediction) in ['float16', 'bfloat16'] and reduction != 'none' and size(prediction) >= 3
    narrow_sums: true
    severity: bug
    error: {typical: 0.2, worst: 1}
    share: 0.97
    cause: sum-reduction-held-in-16-bits
    reason: The losses are summed in 16 bits, so a long sum stops growing.
    source: libnd4j/include/ops/ops.h, Sum
    case:
      dtype: bfloat16
      inputs:
        prediction: {shape: [1024], values: 1}
        target: {shape: [1024], values: 0}
      attrs: {reduction: sum}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: huber_loss
    check: gradient
    route: [SameDiff.HuberLoss]
    verdicts: [special]
    when: some(isinf(rounded(prediction - target, dtype(prediction))))
    severity: edge
    share: 1
    cause: huber-gradient-masks-by-multiplying
    reason: It multiplies the difference by a mask of zeros and ones, so an infinite difference gives NaN, where the slope is delta.
    source: libnd4j/include/ops/declarable/generic/loss/huberLoss.cpp, huber_loss_grad
    case:
      inputs:
        prediction: [inf]
        target: [0]
      attrs: {reduction: sum}
      dy: 1
