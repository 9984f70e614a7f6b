format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: top_k
    check: forward
    route: [top_k, top_k/f, top_k/prefilled, top_k/view, top_k/3 threads]
    verdicts: [wrong_value, special]
    when: k >= 2 and any_repeated(x)
    reason: The op skips a value that it already holds and finds indices by value, so ties come out wrong.
    case:
      inputs:
        x: [1, 0, 1]
      attrs: {k: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: top_k
    check: forward
    route: [SameDiff.TopK]
    verdicts: [wrong_shape]
    when: k >= 2
    reason: TopK passes (sorted, k) as integers and the op reads k from the first, so k is always 1.
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {k: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: top_k
    check: invalid
    route: ["infer: top_k.calculateOutputShape"]
    breaks: k_in_range
    verdicts: [accepted]
    reason: The shape function does not compare k with the size of the axis.
    case:
      inputs:
        x: [1]
      attrs: {k: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: top_k
    check: forward
    route: [top_k, top_k/f, top_k/view, top_k/prefilled, top_k/3 threads]
    verdicts: [timeout]
    when: k * size(x) >= 1e8
    unstable: true
    reason: The op sorts all k values again for each one that it takes in, so a large k takes minutes.
    case:
      inputs:
        x: {dtype: float64, shape: [39999], seed: 1}
      attrs: {k: 24000}
