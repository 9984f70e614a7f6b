format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gemm
    check: forward
    route: [model.MatMul/NCHW, model.MatMul/NCHW/4 threads]
    verdicts: [special, wrong_value]
    when: given(c) and (any_nonfinite(a, b, c) or largest_magnitude(a) * largest_magnitude(b) + largest_magnitude(c) > 3.4e38)
    cause: matmul-with-bias-clamps-to-the-finite-range
    reason: With a bias, the result is clamped to the finite range, so an infinity or a NaN becomes a number.
    source: source/backend/cpu/CPUMatMul.cpp, the post-treatment of a product with a bias
    case:
      inputs:
        a: [[inf, 0], [0, 0]]
        b: [[1, 1], [1, 1]]
        c: [0, 0]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gemm
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: transA and min(shape(y)) > 1
    cause: converter-does-not-transpose-a-product-back
    reason: With transA and constant weights the product becomes a convolution, whose result is reshaped and not transposed.
    source: tools/converter/source/optimizer/merge/ConvertMatMulToConv2D.cpp
    case:
      inputs:
        a: [[1, 2]]
        b: [[1, 10]]
      attrs: {transA: true}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gemm
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: any_nonfinite(a, b) or given(c) and any_nonfinite(c) or largest_magnitude(a) * largest_magnitude(b) > 1e38
    cause: conv-clamps-to-the-finite-range
    reason: Every result is clamped to the finite range, so NaN and infinity become ±3.4e38.
    source: source/backend/cpu/CPUConvolution.cpp, CPUConvolution::getPostParameters
    case:
      inputs:
        a: [[inf]]
        b: [[1]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gemm
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: size(a) == 0 and size(y) > 0 and given(c)
    cause: converter-loses-the-bias-of-an-empty-product
    reason: The converter folds c into the product, which for an inner size of 0 gives zeros.
    source: tools/converter/source/optimizer/merge/ConvertMatMulToConv2D.cpp, FuseMatMulBias
    case:
      inputs:
        a: {shape: [1, 0]}
        b: {shape: [0, 1]}
        c: [2]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gemm
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: given(c) and rank(c) == 2 and shape(c)[0] == shape(y)[1] > 1 and shape(c)[1] == 1 and alpha == 1
    cause: matmul-bias-fusion-checks-only-the-size
    reason: The converter takes any constant with one element for each column as a bias, so a column is added along the rows.
    source: tools/converter/source/optimizer/merge/ConvertMatMulToConv2D.cpp, FuseMatMulBias
    case:
      inputs:
        a: [[0], [0]]
        b: [[0, 0]]
        c: [[10], [20]]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: gemm
    check: forward
    route: [model.MatMul/NCHW, model.MatMul/NCHW/4 threads, model.MatMul/NCHW/fp16]
    verdicts: [wrong_value, special]
    when: given(c) and shape(y)[1] == 1 and not transA and some(c != 0)
    cause: one-column-product-adds-its-bias-to-each-lane
    reason: For one column, every lane of the sum starts at the bias, so the bias is added 4 times, and in float16 8 times.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNComputeMatMulForH_1, and source/backend/arm82/Arm82Functions.cpp, _MNNComputeMatMulForH_1_FP16
    case:
      inputs:
        a: [[0]]
        b: [[0]]
        c: [1]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gemm
    check: forward
    route: [model.MatMul/NCHW, model.MatMul/NCHW/4 threads, model.MatMul/NCHW/fp16]
    verdicts: [wrong_value, special]
    when: size(a) == 0 and size(y) > 0 and given(c)
    cause: empty-product-loses-its-bias
    reason: A product with an inner size of 0 is filled with zeros, and its bias is not added.
    source: source/geometry/GeometryBatchMatMul.cpp, where it fills the output of an empty input
    case:
      inputs:
        a: {shape: [1, 0]}
        b: {shape: [0, 2]}
        c: [1, 2]
