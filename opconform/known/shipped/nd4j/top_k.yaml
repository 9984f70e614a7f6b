format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: top_k
    check: forward
    route: [top_k, top_k/f, top_k/prefilled, top_k/view, top_k/3 threads]
    verdicts: [wrong_value, special]
    when: k >= 2 and any_repeated(x) and (any_nan(x) or not distinct_along(x, axis, 0))
    cause: top-k-mishandles-ties
    reason: The op skips a value that it already holds and finds indices by value, so ties come out wrong.
    source: libnd4j/include/ops/declarable/helpers/cpu/top_k.cpp, topKFunctor_
    case:
      inputs:
        x: [1, 0, 1]
      attrs: {k: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: top_k
    check: forward
    route: [SameDiff.TopK]
    verdicts: [wrong_shape]
    when: k >= 2
    cause: top-k-passes-sorted-as-k
    reason: TopK passes (sorted, k) as integers and the op reads k from the first, so k is always 1.
    source: org/nd4j/linalg/api/ops/impl/transforms/custom/TopK.java, addIArgument
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {k: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: top_k
    check: invalid
    route: ["infer: top_k.calculateOutputShape"]
    breaks: k_in_range
    verdicts: [accepted]
    cause: top-k-shape-function-ignores-k
    reason: The shape function does not compare k with the size of the axis.
    source: libnd4j/include/ops/declarable/generic/parity_ops/top_k.cpp, DECLARE_SHAPE_FN(top_k)
    case:
      inputs:
        x: [1]
      attrs: {k: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: top_k
    check: forward
    route: [top_k, top_k/f, top_k/view, top_k/prefilled, top_k/3 threads]
    verdicts: [timeout]
    when: k * size(x) >= 1e8
    unstable: true
    cause: top-k-sorts-again-for-each-value
    reason: The op sorts all k values again for each one that it takes in, and then looks for each in the whole row, so a large k takes minutes.
    source: libnd4j/include/ops/declarable/helpers/cpu/top_k.cpp, topKFunctor_
    case:
      inputs:
        x: {dtype: float64, shape: [19999], values: 1}
      attrs: {k: 19999}
