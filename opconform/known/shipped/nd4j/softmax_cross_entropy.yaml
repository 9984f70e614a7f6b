format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax_cross_entropy
    check: forward
    route: [sparse_softmax_cross_entropy_loss_with_logits, sparse_softmax_cross_entropy_loss_with_logits/f, sparse_softmax_cross_entropy_loss_with_logits/view, sparse_softmax_cross_entropy_loss_with_logits/prefilled, SameDiff.SparseSoftmaxCrossEntropyLossWithLogits, sparse_softmax_cross_entropy_loss_with_logits/3 threads]
    verdicts: [wrong_value, special]
    when: some(row_max(logits, 1) - row_min(logits, 1) > (7 if dtype(logits) == 'float16' else 690 if dtype(logits) == 'float64' else 75))
    cause: cross-entropy-takes-the-log-of-softmax
    reason: The logarithm is taken of a softmax that has underflowed, so labels far below the maximum give inf.
    source: libnd4j/include/ops/declarable/generic/loss/sparseSoftmaxCrossEntropyWithLogits.cpp, sparse_softmax_cross_entropy_loss_with_logits
    case:
      inputs:
        logits: [[0, -200]]
        labels: [1]
      attrs: {reduction: none}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax_cross_entropy
    check: invalid
    route: ["infer: SparseSoftmaxCrossEntropyLossWithLogits.calculateOutputDataTypes"]
    breaks: dtype_allowed
    verdicts: [accepted]
    cause: cross-entropy-dtype-rule-takes-integer-logits
    reason: The dtype rule lets through logits that are not floating, which the op refuses.
    source: org/nd4j/linalg/api/ops/impl/loss/SparseSoftmaxCrossEntropyLossWithLogits.java, calculateOutputDataTypes
    case:
      inputs:
        logits: {dtype: int32, values: [[0, 0]]}
        labels: [0]
      attrs: {reduction: none}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax_cross_entropy
    check: invalid
    route: ["infer: sparse_softmax_cross_entropy_loss_with_logits.calculateOutputShape"]
    breaks: one_label_per_sample
    verdicts: [accepted]
    when: rank(labels) == rank(logits) - 1 and shape(labels)[:-1] == [shape(logits)[0], *shape(logits)[2:]][:-1]
    cause: cross-entropy-shape-function-skips-a-size
    reason: The shape function compares every size of the labels with the logits' but the last.
    source: libnd4j/include/ops/declarable/generic/loss/sparseSoftmaxCrossEntropyWithLogits.cpp, DECLARE_SHAPE_FN
    case:
      inputs:
        logits: [[0, 0]]
        labels: [0, 0]
      attrs: {reduction: none}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax_cross_entropy
    check: forward
    route: [sparse_softmax_cross_entropy_loss_with_logits, sparse_softmax_cross_entropy_loss_with_logits/f, sparse_softmax_cross_entropy_loss_with_logits/view, sparse_softmax_cross_entropy_loss_with_logits/prefilled, SameDiff.SparseSoftmaxCrossEntropyLossWithLogits, sparse_softmax_cross_entropy_loss_with_logits/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(logits) in ['float16', 'bfloat16'] and shape(logits)[1] >= 8
    narrow_sums: true
    cause: sum-reduction-held-in-16-bits
    reason: The sum of exponentials is held in 16 bits, so in a long slice it stops growing.
    source: libnd4j/include/ops/ops.h, Sum
    case:
      dtype: bfloat16
      inputs:
        logits: {shape: [1, 1024], values: 0}
        labels: [0]
      attrs: {reduction: none}
