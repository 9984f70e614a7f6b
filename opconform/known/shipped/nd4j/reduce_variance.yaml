format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_variance
    check: forward
    route: [SameDiff.Variance]
    verdicts: [rejected]
    when: rank(x) == 2 and 1 in shape(x) and size(x) >= 2 and size(y) == size(x)
    cause: reduction-no-op-reads-a-null-input
    reason: Reducing a row or column over its axis of size 1 calls the op's noOp, which reads x, and x is null in a graph.
    source: org/nd4j/linalg/cpu/nativecpu/ops/NativeOpExecutioner.java, exec(ReduceOp, OpContext), which calls op.noOp()
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_variance
    check: forward
    route: [reduce_variance, reduce_variance/f, reduce_variance/prefilled, reduce_variance/view, SameDiff.Variance, reduce_variance/3 threads]
    verdicts: [special]
    when: any_nan(x) and prod([shape(x)[n] for n in axes]) == 1
    severity: intended
    cause: variance-of-one-element-is-zero
    reason: The variance of one element is 0, even if that element is NaN.
    source: libnd4j/include/loops/summarystatsreduce.h, variance (it returns 0 if n <= 1)
    case:
      inputs:
        x: [nan]
      attrs: {axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_variance
    check: gradient
    route: [SameDiff.Variance]
    verdicts: [rejected]
    when: rank(x) == 2 and 1 in shape(x) and size(x) >= 2 and size(y) == size(x)
    cause: reduction-no-op-reads-a-null-input
    reason: Reducing a row or column over its axis of size 1 calls the op's noOp, which reads x, and x is null in a graph.
    source: org/nd4j/linalg/cpu/nativecpu/ops/NativeOpExecutioner.java, exec(ReduceOp, OpContext), which calls op.noOp()
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axes: [0]}
      dy: [1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_variance
    check: gradient
    route: [SameDiff.Variance]
    verdicts: [wrong_value, special]
    when: correction == 0
    cause: variance-correction-lost-in-graph-copy
    reason: The copy of Variance that is differentiated acts as if biasCorrected were true, and divides by n - 1.
    source: org/nd4j/autodiff/samediff/serde/FlatBuffersMapper.java, fromFlatNode
    case:
      inputs:
        x: [1, 3]
      attrs: {axes: [0], correction: 0}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_variance
    check: gradient
    route: [reduce_variance_bp, reduce_variance_bp/f, reduce_variance_bp/prefilled, reduce_variance_bp/view, SameDiff.Variance, reduce_variance_bp/3 threads]
    verdicts: [wrong_value, special]
    # A float holds the factor exactly if the divisor is a power of two.
    when: >-
      dtype(x) == 'float64' and 2 ** 40 % (prod([shape(x)[n] for n in axes]) - correction) != 0 and
      some(row_max(x, axes) > row_min(x, axes))
    cause: variance-bp-factor-is-a-float
    reason: The factor 2 / n is held in a float, so a float64 gradient has only float32's precision.
    source: libnd4j/include/ops/declarable/generic/reduce/reduceVariance.cpp, reduce_variance_bp
    case:
      inputs:
        x: {dtype: float64, values: [0, 0, 1]}
      attrs: {axes: [0]}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_variance
    check: gradient
    route: [reduce_variance_bp, reduce_variance_bp/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    cause: variance-bp-has-no-empty-case
    reason: The op divides the length of x by that of dy, so an empty input kills the JVM.
    source: libnd4j/include/ops/declarable/generic/reduce/reduceVariance.cpp, reduce_variance_bp
    case:
      inputs:
        x: {shape: [1, 0]}
      attrs: {axes: [0]}
      dy: {shape: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_variance
    check: invalid
    route: [reduce_variance]
    breaks: axes_distinct
    verdicts: [crash, corrupted, timeout, accepted]
    when: len(axes) <= rank(x)
    unstable: true
    severity: intended
    cause: repeated-axes-count-once
    reason: A repeated axis is not refused.
    source: libnd4j/include/helpers/shape.h, checkDimensions ("remove duplicates if they are present")
    case:
      inputs:
        x: [[1]]
      attrs: {axes: [0, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_variance
    check: invalid
    route: ["infer: reduce_variance.calculateOutputShape"]
    breaks: axes_distinct
    verdicts: [accepted]
    when: len(axes) <= rank(x)
    severity: intended
    cause: repeated-axes-count-once
    reason: The shape function drops a repeated axis instead of refusing it.
    source: libnd4j/include/helpers/shape.h, checkDimensions ("remove duplicates if they are present")
    case:
      inputs:
        x: [[1]]
      attrs: {axes: [0, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_variance
    check: gradient
    route: [reduce_variance_bp, reduce_variance_bp/f, reduce_variance_bp/view, reduce_variance_bp/prefilled, SameDiff.Variance, reduce_variance_bp/3 threads]
    verdicts: [wrong_value, special]
    when: (dtype(x) == 'bfloat16' or dtype(x) == 'float16' and size(y) >= 2) and prod([shape(x)[n] for n in axes]) >= 3
    narrow_sums: true
    cause: float-reductions-summed-in-16-bits
    reason: The mean is summed in 16 bits, so in a long slice it is far too small.
    source: libnd4j/include/ops/ops.h, AggregateType (it has no bfloat16, and the loops along axes start from the input's type)
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [2, 1024], values: 1}
      attrs: {axes: [1], correction: 1}
      dy: [1, 1]
