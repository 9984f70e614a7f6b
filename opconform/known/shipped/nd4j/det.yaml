format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: det
    check: forward
    route: [matrix_determinant, matrix_determinant/f, matrix_determinant/view, matrix_determinant/prefilled, matrix_determinant/3 threads, SameDiff.MatrixDeterminant]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and shape(x)[-1] >= 2 and size(x) > 0
    narrow_sums: true
    severity: bug
    error: {typical: 0.05, worst: 2}
    share: 0.95
    cause: lu-eliminates-in-16-bits
    reason: Each step of the elimination, and the product of the pivots, is rounded to 16 bits, so the errors add up.
    source: libnd4j/include/ops/declarable/helpers/cpu/lup.cpp, lup_
    case:
      dtype: bfloat16
      inputs:
        x: [[3, 100], [1, 33.5]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: det
    check: invalid
    route: ["infer: matrix_determinant.calculateOutputShape"]
    breaks: square
    verdicts: [accepted]
    severity: unchecked
    cause: determinant-shape-function-checks-nothing
    reason: The shape function does not compare the last two sizes. The op refuses them when it runs.
    source: libnd4j/include/ops/declarable/generic/linalg/matrix_determinant.cpp, DECLARE_SHAPE_FN(matrix_determinant)
    case:
      inputs:
        x: [[1, 2, 3], [4, 5, 6]]
