format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: nonzero
    check: forward
    route: [Where, Where/f, Where/view, Where/prefilled, SameDiff.Where, Where/3 threads]
    verdicts: [wrong_shape]
    when: size(y) == 0
    cause: where-gives-a-rank-0-empty-array
    reason: With no element to report, the result is an empty array of rank 0, not one with no rows.
    source: libnd4j/include/ops/declarable/generic/boolean/where.cpp, DECLARE_SHAPE_FN(Where)
    case:
      inputs:
        x: [0]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: nonzero
    check: infer
    route: [Where.calculateOutputShape, Where.calculateOutputDataTypes]
    verdicts: [wrong_shape]
    when: size(y) == 0
    cause: where-gives-a-rank-0-empty-array
    reason: With no element to report, the result is an empty array of rank 0, not one with no rows.
    source: libnd4j/include/ops/declarable/generic/boolean/where.cpp, DECLARE_SHAPE_FN(Where)
    case:
      inputs:
        x: [0]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: nonzero
    check: forward
    route: [Where/f]
    verdicts: [wrong_value, special, wrong_shape, rejected]
    when: 0 < shape(y)[1] < size(x) and sum(size > 1 for size in shape(x)) >= 2
    cause: where-takes-an-offset-for-an-index
    reason: An element's offset in memory is used as its index, which is right only in row-major order with no gaps.
    source: libnd4j/include/ops/declarable/helpers/impl/where.cpp, __where
    case:
      inputs:
        x: [[0, 1], [0, 0]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: nonzero
    check: forward
    route: [Where/view]
    verdicts: [wrong_value, special, wrong_shape, rejected]
    when: size(y) > 0 and size(x) >= 2
    cause: where-takes-an-offset-for-an-index
    reason: An element's offset in memory is used as its index, which is right only in row-major order with no gaps.
    source: libnd4j/include/ops/declarable/helpers/impl/where.cpp, __where
    case:
      inputs:
        x: [1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: nonzero
    check: forward
    route: [Where, Where/f, Where/view, Where/prefilled, SameDiff.Where, Where/3 threads]
    verdicts: [wrong_shape, rejected]
    when: dtype(x) == 'bfloat16' and some((x == 0) & (1 / x < 0))
    cause: bfloat16-negative-zero-is-true
    reason: A bfloat16 -0 counts as not zero.
    source: libnd4j/include/types/bfloat16.h, operator bool
    case:
      inputs:
        x: {dtype: bfloat16, values: [1, -0.0]}
