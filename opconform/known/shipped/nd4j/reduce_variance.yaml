format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: reduce_variance
    check: forward
    route: [SameDiff.Variance]
    verdicts: [rejected]
    when: rank(x) == 2 and 1 in shape(x) and size(x) >= 2 and size(y) == size(x)
    reason: Reducing a row or column over its axis of size 1 calls BaseReduceOp.noOp, which reads x, and x is null in a graph.
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: reduce_variance
    check: forward
    route: [reduce_variance, reduce_variance/f, reduce_variance/prefilled, reduce_variance/view, SameDiff.Variance, reduce_variance/3 threads]
    verdicts: [special]
    when: any_nan(x) and prod([shape(x)[n] for n in axes]) == 1
    reason: The variance of one element is 0, even if that element is NaN.
    case:
      inputs:
        x: [nan]
      attrs: {axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: reduce_variance
    check: gradient
    route: [SameDiff.Variance]
    verdicts: [rejected]
    when: rank(x) == 2 and 1 in shape(x) and size(x) >= 2 and size(y) == size(x)
    reason: Reducing a row or column over its axis of size 1 calls BaseReduceOp.noOp, which reads x, and x is null in a graph.
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axes: [0]}
      dy: [1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: reduce_variance
    check: gradient
    route: [SameDiff.Variance]
    verdicts: [wrong_value, special]
    when: correction == 0
    reason: The copy of Variance that is differentiated acts as if biasCorrected were true, and divides by n - 1.
    case:
      inputs:
        x: [1, 3]
      attrs: {axes: [0], correction: 0}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: reduce_variance
    check: gradient
    route: [reduce_variance_bp, reduce_variance_bp/f, reduce_variance_bp/prefilled, reduce_variance_bp/view, SameDiff.Variance, reduce_variance_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'float64' and prod([shape(x)[n] for n in axes]) >= 3
    reason: The factor 2 / n is held in a float, so a float64 gradient has only float32's precision.
    case:
      inputs:
        x: {dtype: float64, values: [0, 0, 1]}
      attrs: {axes: [0]}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: reduce_variance
    check: gradient
    route: [reduce_variance_bp, reduce_variance_bp/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    reason: The op divides the length of x by that of dy, so an empty input kills the JVM.
    case:
      inputs:
        x: {shape: [1, 0]}
      attrs: {axes: [0]}
      dy: {shape: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: reduce_variance
    check: invalid
    route: [reduce_variance]
    breaks: axes_distinct
    verdicts: [crash, corrupted, timeout, accepted]
    when: len(axes) <= rank(x)
    unstable: true
    reason: A repeated axis is not refused.
    case:
      inputs:
        x: [[1]]
      attrs: {axes: [0, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: reduce_variance
    check: invalid
    route: ["infer: reduce_variance.calculateOutputShape"]
    breaks: axes_distinct
    verdicts: [accepted]
    when: len(axes) <= rank(x)
    reason: The shape function drops a repeated axis instead of refusing it.
    case:
      inputs:
        x: [[1]]
      attrs: {axes: [0, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: reduce_variance
    check: gradient
    route: [reduce_variance_bp, reduce_variance_bp/f, reduce_variance_bp/view, reduce_variance_bp/prefilled, SameDiff.Variance, reduce_variance_bp/3 threads]
    verdicts: [wrong_value, special]
    when: (dtype(x) == 'bfloat16' or dtype(x) == 'float16' and size(y) >= 2) and prod([shape(x)[n] for n in axes]) >= 3
    reason: The mean is summed in 16 bits, so in a long slice it is far too small.
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [2, 1024], values: 1}
      attrs: {axes: [1], correction: 1}
      dy: [1, 1]
