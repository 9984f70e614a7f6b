format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: matmul
    check: forward
    route: [expr.matmul/NHWC, expr.matmul/NCHW, expr.matmul/NCHW/4 threads, converter, expr.matmul/NCHW/fp16, expr.matmul/NCHW/fp16/4 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: min(rank(a), rank(b)) >= 3 and prod(shape(a)[:-2]) == prod(shape(b)[:-2]) != prod(shape(y)[:-2])
    unstable: true
    cause: batch-matmul-compares-sizes-not-shapes
    reason: Batches of equal size are taken to have equal shapes, so they are not broadcast and are read out of bounds.
    source: source/geometry/GeometryBatchMatMul.cpp, GeometryBatchMatMul::onCompute (fastway)
    case:
      inputs:
        a: [[[[1]]], [[[2]]]]
        b: [[[[1]], [[2]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: matmul
    check: forward
    route: [expr.matmul/NHWC, expr.matmul/NCHW, expr.matmul/NCHW/4 threads, converter, expr.matmul/NCHW/fp16, expr.matmul/NCHW/fp16/4 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: rank(a) == 1 and rank(b) == 1
    unstable: true
    cause: matmul-of-vectors-writes-dim-minus-one
    reason: For two vectors, shape inference writes dim -1 of the output.
    source: source/shape/ShapeMatMul.cpp, MatMulSizeComputer::onComputeSize
    link: https://github.com/alibaba/MNN/issues/4057
    case:
      inputs:
        a: [0]
        b: [0]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: matmul
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: not is_floating(a) and size(y) > 0
    cause: converter-gives-integers-to-a-float-kernel
    reason: A product of integers becomes a float MatMul or convolution, which reads their bits as floats.
    source: tools/converter/source/onnx/MatMulOnnx.cpp, MatMulOnnx::run, and optimizer/merge/ConvertMatMulToConv2D.cpp
    case:
      inputs:
        a: {dtype: int32, values: [[2]]}
        b: {dtype: int32, values: [[3]]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: matmul
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: rank(b) <= 2 and (any_nonfinite(a, b) or largest_magnitude(a) * largest_magnitude(b) > 1e38)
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
    op: matmul
    check: forward
    route: [converter]
    verdicts: [rejected, wrong_shape]
    when: rank(b) == 1 and rank(a) >= 3
    cause: converter-squeezes-axis-1-of-a-product
    reason: For a constant vector b the converter squeezes axis 1 of the result, and not the last.
    source: tools/converter/source/optimizer/merge/ConvertMatMulToConv2D.cpp
    case:
      inputs:
        a: [[[1], [2]]]
        b: [3]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: matmul
    check: gradient
    route: [expr.matmul/NCHW, expr.matmul/NHWC]
    verdicts: [wrong_value, crash, corrupted, timeout, special, wrong_shape, rejected]
    when: rank(a) == 1 or rank(b) == 1
    unstable: true
    cause: matmul-gradient-treats-a-vector-as-a-matrix
    reason: The gradient treats a vector as a matrix, and dereferences the shape of a product that then fails.
    source: tools/train/source/grad/MatMulGrad.cpp, MatMulGrad::onGrad
    case:
      inputs:
        a: [[0]]
        b: [0]
      dy: [0]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: matmul
    check: gradient
    route: [expr.matmul/NCHW, expr.matmul/NHWC]
    verdicts: [wrong_shape]
    when: min(rank(a), rank(b)) >= 2 and any(shape(x)[:-2] != shape(y)[rank(y) - rank(x):-2] for x in inputs)
    cause: matmul-gradient-skips-stretched-dims
    reason: The gradient is summed over added batch dims, but not over stretched ones.
    source: tools/train/source/grad/MatMulGrad.cpp, MatMulGrad::onGrad
    case:
      inputs:
        a: [[[0]]]
        b: [[[0]], [[0]]]
      dy: [[[0]], [[0]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: matmul
    check: gradient
    route: [expr.matmul/NCHW, expr.matmul/NHWC]
    verdicts: [wrong_value, special]
    when: prod(shape(y)[:-2]) == 0 and abs(rank(a) - rank(b)) >= 2
    unstable: true
    cause: empty-reduction-writes-one-element
    reason: The sum of an empty gradient over several axes writes only the first element of the result.
    source: source/geometry/GeometryReduce.cpp, GeometryReduce::onCompute
    case:
      inputs:
        a: [[0], [0]]
        b: {shape: [0, 1, 1, 1]}
      dy: {shape: [0, 1, 2, 1]}
