format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_norm_training
    check: forward
    route: [fused_batch_norm, fused_batch_norm/f, fused_batch_norm/view, fused_batch_norm/prefilled, fused_batch_norm/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'float64'
    severity: intended
    cause: fused-batch-norm-casts-to-float32
    reason: The input, epsilon and the reciprocal of the count are rounded to float32.
    source: libnd4j/include/ops/declarable/generic/nn/fusedBatchNorm.cpp, xCast and restSizeInv
    case:
      inputs:
        x: {dtype: float64, values: [[[[1, 2, 4]]]]}
        scale: {dtype: float64, values: [1]}
        bias: {dtype: float64, values: [0]}
        mean: {dtype: float64, values: [0]}
        variance: {dtype: float64, values: [1]}
      attrs: {epsilon: 0.5, momentum: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_norm_training
    check: forward
    route: [fused_batch_norm, fused_batch_norm/f, fused_batch_norm/view, fused_batch_norm/prefilled, fused_batch_norm/3 threads]
    verdicts: [wrong_value]
    when: dtype(x) in ['float16', 'bfloat16']
    narrow_sums: true
    cause: sum-reduction-held-in-16-bits
    reason: The sums for the mean and the variance are held in 16 bits.
    source: libnd4j/include/ops/ops.h, AggregateType (it has no bfloat16, and the loops along axes start from the input's type)
    case:
      inputs:
        x: {dtype: bfloat16, values: [[[[256, 1, 1, 1, 1, 1, 1, 1, -256]]]]}
        scale: {dtype: bfloat16, values: [1]}
        bias: {dtype: bfloat16, values: [0]}
        mean: {dtype: bfloat16, values: [0]}
        variance: {dtype: bfloat16, values: [1]}
      attrs: {epsilon: 0.5, momentum: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_norm_training
    check: invalid
    route: ["infer: fused_batch_norm.calculateOutputShape"]
    verdicts: [accepted]
    breaks: one_value_per_channel
    cause: fused-batch-norm-shape-function-skips-the-offset
    reason: The shape function checks the shape of the scale, but not that of the bias.
    source: libnd4j/include/ops/declarable/generic/nn/fusedBatchNorm.cpp, DECLARE_SHAPE_FN
    case:
      inputs:
        x: [[[[1, 2, 4]]]]
        scale: [1]
        bias: [0, 0]
        mean: [0]
        variance: [1]
      attrs: {epsilon: 0.5, momentum: 0}
