format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gemm
    check: forward
    route: [matmul, matmul/f, matmul/view, matmul/prefilled, matmul/3 threads]
    verdicts: [crash, rejected, wrong_value]
    when: shape(b)[1 if transB else 0] == 0
    cause: matmul-has-no-empty-case
    reason: An empty inner axis kills the JVM, throws or leaves the result unwritten, where the product is zeros.
    source: libnd4j/include/ops/declarable/generic/blas/matmul.cpp, matmul
    case:
      inputs:
        a: {shape: [2, 0]}
        b: {shape: [0, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gemm
    check: forward
    route: [xw_plus_b, xw_plus_b/f, xw_plus_b/view, xw_plus_b/prefilled, xw_plus_b/3 threads, SameDiff.XwPlusB]
    verdicts: [wrong_value, special]
    when: shape(b)[1 if transB else 0] == 0
    cause: xw-plus-b-skips-empty-operands
    reason: With an empty inner axis the op returns at once, so the bias is not added.
    source: libnd4j/include/ops/declarable/generic/nn/xw_plus_b.cpp, xw_plus_b
    case:
      inputs:
        a: {shape: [2, 0]}
        b: {shape: [0, 2]}
        c: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gemm
    check: forward
    route: [matmul, matmul/f, matmul/view, matmul/prefilled, matmul/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(a) in ['float16', 'bfloat16'] and shape(b)[1 if transB else 0] >= 2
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
    op: gemm
    check: forward
    route: [xw_plus_b, xw_plus_b/f, xw_plus_b/view, xw_plus_b/prefilled, xw_plus_b/3 threads, SameDiff.XwPlusB]
    verdicts: [wrong_value, special]
    when: dtype(a) in ['float16', 'bfloat16'] and shape(b)[1 if transB else 0] >= 2
    narrow_sums: true
    cause: gemm-sums-in-16-bits
    reason: usualGemm holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      dtype: bfloat16
      inputs:
        a: {shape: [1, 512], values: 1}
        b: {shape: [512, 1], values: 1}
        c: [0]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gemm
    check: gradient
    route: [matmul_bp, matmul_bp/f, matmul_bp/view, matmul_bp/prefilled, matmul_bp/3 threads]
    verdicts: [crash, rejected]
    when: size(a) == 0 or size(b) == 0
    cause: matmul-has-no-empty-case
    reason: An empty operand can kill the JVM or throw.
    source: libnd4j/include/ops/declarable/generic/blas/matmul.cpp, matmul
    case:
      inputs:
        a: {shape: [0, 2]}
        b: [[1, 2], [3, 4]]
      dy: {shape: [0, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gemm
    check: gradient
    route: [matmul_bp, matmul_bp/f, matmul_bp/view, matmul_bp/prefilled, matmul_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(a) in ['float16', 'bfloat16'] and max(shape(y)) >= 2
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
    op: gemm
    check: gradient
    route: [xw_plus_b_bp, xw_plus_b_bp/f, xw_plus_b_bp/view, xw_plus_b_bp/prefilled, xw_plus_b_bp/3 threads, SameDiff.XwPlusB]
    verdicts: [wrong_value, special]
    when: dtype(a) in ['float16', 'bfloat16'] and max(shape(y)) >= 2
    narrow_sums: true
    cause: gemm-sums-in-16-bits
    reason: usualGemm holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      dtype: float16
      inputs:
        a: [[1]]
        b: [[1, 1, 1]]
        c: [0, 0, 0]
      dy: [[2048, 1, -2048]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gemm
    check: forward
    route: [xw_plus_b, xw_plus_b/f, xw_plus_b/view, xw_plus_b/prefilled, xw_plus_b/3 threads, SameDiff.XwPlusB]
    verdicts: [wrong_shape]
    when: shape(a) == [1, 1] and size(b) == 0
    cause: matrix-product-shape-takes-1x1-for-a-scalar
    reason: A 1 x 1 matrix counts as a scalar, so its product with a matrix of no columns has one column.
    source: libnd4j/include/helpers/impl/ShapeUtils.cpp, matrixProductShape
    case:
      inputs:
        a: [[1]]
        b: {shape: [1, 0]}
        c: {shape: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gemm
    check: gradient
    route: [matmul_bp, matmul_bp/f, matmul_bp/view, matmul_bp/prefilled, matmul_bp/3 threads]
    verdicts: [wrong_value, special]
    when: size(y) == 1 and shape(b)[1 if transB else 0] >= 2 and transA != transB
    cause: matmul-bp-sums-the-other-vector
    reason: For two rows or two columns, each gradient is dy times the sum of the other vector, not times its elements.
    source: libnd4j/include/ops/declarable/generic/blas/matmul.cpp, matmul_bp
    case:
      inputs:
        a: [[1, 2]]
        b: [[3, 4]]
      attrs: {transB: true}
      dy: [[1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gemm
    check: gradient
    route: [matmul_bp, matmul_bp/f, matmul_bp/view, matmul_bp/prefilled, matmul_bp/3 threads]
    verdicts: [wrong_value, special]
    when: size(y) == 1 and shape(b)[1 if transB else 0] >= 2 and alpha != 1
    cause: matmul-bp-drops-alpha-for-one-element
    reason: The shortcut for a row times a column leaves alpha out.
    source: libnd4j/include/ops/declarable/generic/blas/matmul.cpp, matmul_bp
    case:
      inputs:
        a: [[1, 2]]
        b: [[3], [4]]
      attrs: {alpha: 2}
      dy: [[1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gemm
    check: gradient
    route: [matmul_bp, matmul_bp/f, matmul_bp/view, matmul_bp/prefilled, matmul_bp/3 threads]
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

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gemm
    check: gradient
    route: [xw_plus_b_bp, xw_plus_b_bp/f, xw_plus_b_bp/view, xw_plus_b_bp/prefilled, xw_plus_b_bp/3 threads, SameDiff.XwPlusB]
    verdicts: [rejected]
    when: shape(a) == [1, 1] and shape(b) == [1, 1]
    cause: matmul-bp-refuses-1x1-matrices
    reason: The shortcut for a result of one element calls mulRowVector, which does not take a 1 x 1 matrix for a row.
    source: libnd4j/include/ops/declarable/generic/blas/matmul.cpp, matmul_bp
    case:
      inputs:
        a: [[2]]
        b: [[3]]
        c: [0]
      dy: [[1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gemm
    check: gradient
    route: [xw_plus_b_bp, xw_plus_b_bp/f, xw_plus_b_bp/view, xw_plus_b_bp/prefilled, xw_plus_b_bp/3 threads]
    verdicts: [wrong_value, special]
    when: size(a) == 0 or size(b) == 0
    cause: xw-plus-b-skips-empty-operands
    reason: With an empty operand the op returns at once, so the gradients are not written.
    source: libnd4j/include/ops/declarable/generic/nn/xw_plus_b.cpp, xw_plus_b_bp
    case:
      inputs:
        a: {shape: [2, 0]}
        b: {shape: [0, 2]}
        c: [1, 2]
      dy: [[1, 1], [1, 1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gemm
    check: gradient
    route: [SameDiff.XwPlusB]
    verdicts: [rejected]
    when: shape(y)[0] == 1 and size(y) >= 2
    cause: reduction-no-op-reads-a-null-input
    reason: The bias's gradient sums a row over its axis of size 1, which calls the op's noOp. That reads x, and x is null in a graph.
    source: org/nd4j/linalg/api/ops/impl/transforms/custom/XwPlusB.java, doDiff
    case:
      inputs:
        a: [[1]]
        b: [[1, 2]]
        c: [0, 0]
      dy: [[1, 1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gemm
    check: invalid
    route: ["infer: xw_plus_b.calculateOutputShape"]
    breaks: ranks_fit
    verdicts: [accepted]
    cause: xw-plus-b-shape-function-checks-nothing
    reason: The shape function checks neither the ranks nor the sizes. The op refuses them when it runs.
    source: libnd4j/include/ops/declarable/generic/nn/xw_plus_b.cpp, DECLARE_SHAPE_FN(xw_plus_b)
    case:
      inputs:
        a: [[1, 2], [3, 4]]
        b: [1, 2]
        c: [0, 0]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gemm
    check: invalid
    route: ["infer: xw_plus_b.calculateOutputShape"]
    breaks: inner_sizes_match
    verdicts: [accepted]
    cause: xw-plus-b-shape-function-checks-nothing
    reason: The shape function checks neither the ranks nor the sizes. The op refuses them when it runs.
    source: libnd4j/include/ops/declarable/generic/nn/xw_plus_b.cpp, DECLARE_SHAPE_FN(xw_plus_b)
    case:
      inputs:
        a: [[1, 2], [3, 4]]
        b: [[1, 2], [3, 4], [5, 6]]
        c: [0, 0]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: gemm
    check: invalid
    route: ["infer: xw_plus_b.calculateOutputShape"]
    breaks: c_broadcasts
    verdicts: [accepted]
    cause: xw-plus-b-shape-function-checks-nothing
    reason: The shape function checks neither the ranks nor the sizes. The op refuses them when it runs.
    source: libnd4j/include/ops/declarable/generic/nn/xw_plus_b.cpp, DECLARE_SHAPE_FN(xw_plus_b)
    case:
      inputs:
        a: [[1, 2], [3, 4]]
        b: [[1, 2], [3, 4]]
        c: [0, 0, 0]
