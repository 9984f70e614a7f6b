format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: triu
    check: forward
    route: [triu, triu/f, triu/prefilled, triu/view, SameDiff.Triu, triu/3 threads]
    verdicts: [wrong_value, special]
    when: rank(x) == 2 and 1 in shape(x) and size(x) >= 1 and (1 - shape(x)[0] < k <= 1 or 1 < k < shape(x)[1])
    cause: triangular-fill-takes-a-row-or-column-for-a-vector
    reason: A matrix of one row or one column is masked in the wrong places.
    source: libnd4j/include/array/cpu/NDArray.cpp, fillAsTriangular
    case:
      inputs:
        x: [[1], [2]]
      attrs: {k: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: triu
    check: gradient
    route: [triu_bp, triu_bp/f, triu_bp/prefilled, triu_bp/view, SameDiff.Triu, triu_bp/3 threads]
    verdicts: [wrong_value, special]
    when: rank(x) == 2 and 1 in shape(x) and size(x) >= 1 and (1 - shape(x)[0] < k <= 1 or 1 < k < shape(x)[1] or size(x) == 1)
    cause: triangular-fill-takes-a-row-or-column-for-a-vector
    reason: A matrix of one row or one column is masked in the wrong places.
    source: libnd4j/include/array/cpu/NDArray.cpp, fillAsTriangular
    case:
      inputs:
        x: [[1], [2]]
      attrs: {k: 0}
      dy: [[1], [1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: triu
    check: gradient
    route: [triu_bp, triu_bp/f, triu_bp/prefilled, triu_bp/view, SameDiff.Triu, triu_bp/3 threads]
    verdicts: [wrong_value, special]
    when: >-
      any_zero(x) and (size(x) > 1000 or any(value == 0 and i % columns - i // columns % rows >= k for rows,
      columns in [shape(x)[-2:]] for i, value in zip(range(size(x)), values(x))))
    cause: triu-bp-masks-by-value
    reason: triuBP_ masks dy by where the output is not 0, so a kept element that is 0 gets no gradient.
    source: libnd4j/include/ops/declarable/helpers/cpu/triu.cpp, triuBP_
    case:
      inputs:
        x: [[0, 0], [0, 0]]
      attrs: {k: 0}
      dy: [[1, 1], [1, 1]]
