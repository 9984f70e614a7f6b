format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: matmul
    check: forward
    route: [matmul, matmul/prefilled, SameDiff.Mmul, matmul/3 threads]
    verdicts: [crash, rejected]
    when: shape(a)[-1] == 0
    cause: matmul-has-no-empty-case
    reason: An empty inner axis kills the JVM or throws, where the product is zeros.
    source: libnd4j/include/ops/declarable/generic/blas/matmul.cpp, matmul
    case:
      inputs:
        a: {dtype: float16, shape: [2, 0]}
        b: {dtype: float16, shape: [0, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: matmul
    check: gradient
    route: [matmul_bp, matmul_bp/f, matmul_bp/prefilled, matmul_bp/view, SameDiff.Mmul, matmul_bp/3 threads]
    verdicts: [wrong_value, special]
    when: rank(a) == 1 and rank(b) == 1 and size(a) >= 2
    cause: matmul-bp-sums-the-other-vector
    reason: For two vectors, each gradient is dy times the sum of the other vector, not times its elements.
    source: libnd4j/include/ops/declarable/generic/blas/matmul.cpp, matmul_bp
    case:
      inputs:
        a: [1, 2]
        b: [3, 4]
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: matmul
    check: gradient
    route: [matmul_bp, matmul_bp/f, matmul_bp/prefilled, matmul_bp/view, SameDiff.Mmul, matmul_bp/3 threads]
    verdicts: [wrong_value, special, rejected]
    when: "(rank(a) == 1) != (rank(b) == 1)"
    cause: matmul-bp-has-no-matrix-vector-formula
    reason: The op has no formula for a matrix with a vector, so it throws or is wrong.
    source: libnd4j/include/ops/declarable/generic/blas/matmul.cpp, matmul_bp
    case:
      inputs:
        a: [[1, 2], [3, 4]]
        b: [5, 6]
      dy: [1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: matmul
    check: gradient
    route: [matmul_bp, matmul_bp/f, matmul_bp/prefilled, matmul_bp/view, matmul_bp/3 threads]
    verdicts: [crash, rejected]
    when: size(a) == 0 or size(b) == 0
    cause: matmul-has-no-empty-case
    reason: An empty operand can kill the JVM or throw.
    source: libnd4j/include/ops/declarable/generic/blas/matmul.cpp, matmul
    case:
      inputs:
        a: {dtype: float16, shape: [0, 2]}
        b: {dtype: float16, values: [[1, 2], [3, 4]]}
      dy: {shape: [0, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: matmul
    check: forward
    route: [matmul, matmul/f, matmul/view, matmul/prefilled, SameDiff.Mmul, matmul/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(a) in ['float16', 'bfloat16'] and shape(a)[-1] >= 2
    narrow_sums: true
    cause: gemm-sums-in-16-bits
    reason: usualGemm holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      dtype: bfloat16
      inputs:
        a: {shape: [1, 512], values: 1}
        b: {shape: [512, 1], values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: matmul
    check: gradient
    route: [matmul_bp, matmul_bp/f, matmul_bp/view, matmul_bp/prefilled, SameDiff.Mmul, matmul_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(a) in ['float16', 'bfloat16'] and max(shape(y)[-2:]) >= 2
    narrow_sums: true
    cause: gemm-sums-in-16-bits
    reason: usualGemm holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      dtype: float16
      inputs:
        a: [[1]]
        b: [[1, 1, 1]]
      dy: [[2048, 1, -2048]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: matmul
    check: gradient
    route: [matmul_bp, matmul_bp/f, matmul_bp/view, matmul_bp/prefilled, SameDiff.Mmul, matmul_bp/3 threads]
    verdicts: [rejected]
    when: shape(a) == [1, 1] and shape(b) == [1, 1]
    cause: matmul-bp-refuses-1x1-matrices
    reason: The shortcut for a result of one element calls mulRowVector, which does not take a 1 x 1 matrix for a row.
    source: libnd4j/include/ops/declarable/generic/blas/matmul.cpp, matmul_bp
    case:
      inputs:
        a: [[2]]
        b: [[3]]
      dy: [[1]]
