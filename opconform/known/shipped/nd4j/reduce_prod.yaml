format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: reduce_prod
    check: forward
    route: [SameDiff.Prod]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: keepdims and axes != sorted(wrap_axes(axes, rank(x)))
    unstable: true
    reason: Negative or unsorted axes reach C++ as given, so with keepdims it gets wrong strides and overruns a buffer.
    case:
      inputs:
        x: [[[1, 2]], [[3, 4]]]
      attrs: {axes: [-2], keepdims: true}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: reduce_prod
    check: forward
    route: [SameDiff.Prod]
    verdicts: [rejected]
    when: rank(x) == 2 and 1 in shape(x) and size(x) >= 2 and size(y) == size(x)
    reason: Reducing a row or column over its axis of size 1 calls BaseReduceOp.noOp, which reads x, and x is null in a graph.
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: reduce_prod
    check: forward
    route: [reduce_prod, reduce_prod/f, reduce_prod/prefilled, reduce_prod/view, reduce_prod/3 threads]
    verdicts: [rejected]
    when: not is_floating(x)
    reason: The op declares integer inputs but only floating outputs, so it refuses integers.
    case:
      inputs:
        x: {dtype: int32, values: [1, 2]}
      attrs: {axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: reduce_prod
    check: gradient
    route: [SameDiff.Prod]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: keepdims and axes != sorted(wrap_axes(axes, rank(x)))
    unstable: true
    reason: Negative or unsorted axes reach C++ as given, so with keepdims it gets wrong strides and overruns a buffer.
    case:
      inputs:
        x: [[[1, 2]], [[3, 4]]]
      attrs: {axes: [-2], keepdims: true}
      dy: [[[1, 2]], [[3, 4]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: reduce_prod
    check: gradient
    route: [SameDiff.Prod]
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
    op: reduce_prod
    check: gradient
    route: [reduce_prod_bp, reduce_prod_bp/f, reduce_prod_bp/prefilled, reduce_prod_bp/view, SameDiff.Prod, reduce_prod_bp/3 threads]
    verdicts: [wrong_value, special]
    when: any_zero(x)
    reason: The gradient divides the product by x, which gives NaN at a zero.
    case:
      inputs:
        x: [0, 2]
      attrs: {axes: [0]}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: reduce_prod
    check: invalid
    route: [reduce_prod]
    breaks: axes_distinct
    verdicts: [crash, corrupted, timeout, accepted]
    when: len(axes) <= rank(x) and is_floating(x)
    unstable: true
    reason: A repeated axis is not refused, and the op then lists more axes than the rank and can overrun a buffer.
    case:
      inputs:
        x: [[1]]
      attrs: {axes: [0, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: reduce_prod
    check: invalid
    route: ["infer: reduce_prod.calculateOutputShape"]
    breaks: axes_distinct
    verdicts: [accepted]
    when: len(axes) <= rank(x)
    reason: The shape function drops a repeated axis instead of refusing it.
    case:
      inputs:
        x: [[1]]
      attrs: {axes: [0, 0]}
