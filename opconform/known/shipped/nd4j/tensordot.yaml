format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: forward
    route: [tensormmul, tensormmul/f, tensormmul/view, tensormmul/prefilled, tensormmul/3 threads, SameDiff.TensorMmul]
    verdicts: [crash]
    when: any([shape(a)[axis] == 0 for axis in a_axes])
    severity: edge
    cause: tensordot-divides-by-an-empty-inner-size
    reason: Each operand's length is divided by the product of the paired sizes, so an empty pair kills the JVM.
    source: libnd4j/include/helpers/impl/ShapeUtils.cpp, evalShapeForTensorDot
    case:
      inputs:
        a: {shape: [0]}
        b: {shape: [0]}
      attrs: {a_axes: [0], b_axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: forward
    route: [SameDiff.TensorMmul]
    verdicts: [rejected]
    when: len(a_axes) != 1
    severity: bug
    share: 1
    cause: tensor-mmul-passes-only-the-first-axis
    reason: The constructor that SameDiff.tensorMmul calls passes the number of axes and then only the first, so any number but one throws.
    source: org/nd4j/linalg/api/ops/impl/reduce/TensorMmul.java, the constructor with dimensionsX and dimensionsY
    case:
      inputs:
        a: [[1, 2], [3, 4]]
        b: [[1, 2], [3, 4]]
      attrs: {a_axes: [0, 1], b_axes: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: forward
    route: [tensormmul, tensormmul/f, tensormmul/view, tensormmul/prefilled, tensormmul/3 threads]
    verdicts: [rejected]
    when: rank(b) == 2 and size(a) == size(b) > 1 and ((len(b_axes) == 2 and shape(b)[b_axes[0]] == 1) or (len(b_axes) == 0 and shape(b)[1] == 1))
    severity: bug
    cause: tensordot-compares-b-with-the-shape-of-a
    reason: b is not reshaped to a matrix if it has the shape that a should have, so a row is then taken for a column and the product throws.
    source: libnd4j/include/helpers/impl/MmulHelper.cpp, tensorDot
    case:
      inputs:
        a: [[1, 2, 3]]
        b: [[1, 2, 3]]
      attrs: {a_axes: [0, 1], b_axes: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: forward
    route: [tensormmul, tensormmul/f, tensormmul/view, tensormmul/prefilled, tensormmul/3 threads, SameDiff.TensorMmul]
    verdicts: [wrong_value, special]
    when: dtype(a) == 'float16' and prod([shape(a)[axis] for axis in a_axes]) >= 2
    narrow_sums: true
    severity: bug
    error: {typical: 0.02, worst: 2}
    share: 0.63
    cause: gemm-sums-in-16-bits
    reason: usualGemm holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      dtype: float16
      inputs:
        a: [[2048, 1, -2048], [0, 0, 0]]
        b: [[1, 1], [1, 1], [1, 1]]
      attrs: {a_axes: [1], b_axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: gradient
    route: [tensormmul_bp, tensormmul_bp/f, tensormmul_bp/view, tensormmul_bp/prefilled, tensormmul_bp/3 threads]
    verdicts: [crash, rejected]
    when: size(a) == 0 or size(b) == 0
    severity: edge
    cause: tensordot-divides-by-an-empty-inner-size
    reason: Each operand's length is divided by the product of the paired sizes. The gradient pairs the free axes too, so any empty operand kills the JVM.
    source: libnd4j/include/helpers/impl/ShapeUtils.cpp, evalShapeForTensorDot
    case:
      inputs:
        a: {shape: [0]}
        b: {shape: [0]}
      attrs: {a_axes: [0], b_axes: [0]}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: gradient
    route: [tensormmul_bp, tensormmul_bp/f, tensormmul_bp/view, tensormmul_bp/prefilled, tensormmul_bp/3 threads]
    verdicts: [rejected]
    when: rank(y) == 1 and size(y) > 1
    severity: bug
    share: 1
    cause: tensormmul-bp-pairs-a-vector-with-both-operands
    reason: The axis of a result of rank 1 is paired with both operands, though one of them has no free axis.
    source: libnd4j/include/ops/declarable/generic/blas/tensormmul.cpp, tensormmul_bp
    case:
      inputs:
        a: [1, 2]
        b: [[1, 2], [3, 4]]
      attrs: {a_axes: [0], b_axes: [0]}
      dy: [1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: gradient
    route: [tensormmul_bp, tensormmul_bp/f, tensormmul_bp/view, tensormmul_bp/prefilled, tensormmul_bp/3 threads]
    verdicts: [rejected]
    when: size(y) > 1 and ((rank(b) == 2 and ((len(b_axes) == 0 and shape(b)[0] == size(a) == 1) or (len(b_axes) == 2 and shape(b) == [size(y), 1]))) or (rank(y) == 2 and ((rank(a) == len(a_axes) + 2 and shape(y)[0] == 1 and size(a) == size(y)) or (rank(a) == len(a_axes) and shape(y) == [size(a), 1]))))
    severity: bug
    cause: tensordot-compares-b-with-the-shape-of-a
    reason: The second operand of each product is not reshaped to a matrix if it has the shape that the first should have, so a row is then taken for a column and the product throws.
    source: libnd4j/include/helpers/impl/MmulHelper.cpp, tensorDot
    case:
      inputs:
        a: 1
        b: [[1, 2]]
      attrs: {a_axes: [], b_axes: []}
      dy: [[1, 1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: gradient
    route: [tensormmul_bp, tensormmul_bp/f, tensormmul_bp/view, tensormmul_bp/prefilled, tensormmul_bp/3 threads]
    verdicts: [wrong_value, special]
    when: size(y) == 1 and rank(y) <= 2 and any([(u[i] > u[j]) != (v[i] > v[j]) and min(shape(a)[u[i]], shape(a)[u[j]]) > 1 for u in [wrap_axes(a_axes, rank(a))] for v in [wrap_axes(b_axes, rank(b))] for j in range(len(u)) for i in range(j)])
    severity: bug
    error: {typical: 2, worst: 2}
    share: 1
    cause: tensormmul-bp-ignores-the-order-of-the-pairs
    reason: For a scalar result each gradient is dy times the other operand as it lies, whichever of its axes are paired with which.
    source: libnd4j/include/ops/declarable/generic/blas/tensormmul.cpp, tensormmul_bp
    case:
      inputs:
        a: [[1, 2], [3, 4]]
        b: [[1, 2], [3, 4]]
      attrs: {a_axes: [0, 1], b_axes: [1, 0]}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: gradient
    route: [tensormmul_bp, tensormmul_bp/f, tensormmul_bp/view, tensormmul_bp/prefilled, tensormmul_bp/3 threads]
    verdicts: [wrong_value, special]
    when: "(rank(y) > 2 or (rank(y) == 2 and size(y) > 1)) and any([(u[i] > u[j] or v[i] > v[j]) and min(shape(a)[u[i]], shape(a)[u[j]]) > 1 for u in [wrap_axes(a_axes, rank(a))] for v in [wrap_axes(b_axes, rank(b))] for j in range(len(u)) for i in range(j)])"
    severity: bug
    error: {typical: 2, worst: 2}
    share: 1
    cause: tensormmul-bp-ignores-the-order-of-the-pairs
    reason: Each gradient has the other operand's paired axes in ascending order, and is written as if they were in the order of the pairs.
    source: libnd4j/include/ops/declarable/generic/blas/tensormmul.cpp, tensormmul_bp
    case:
      inputs:
        a: [[[1, 2], [3, 4]]]
        b: [[[1, 0], [2, 0]], [[3, 0], [4, 0]]]
      attrs: {a_axes: [1, 2], b_axes: [1, 0]}
      dy: [[1, 1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: gradient
    route: [tensormmul_bp, tensormmul_bp/f, tensormmul_bp/view, tensormmul_bp/prefilled, tensormmul_bp/3 threads, SameDiff.TensorMmul]
    verdicts: [wrong_value, special]
    when: dtype(a) == 'float16' and size(y) >= 2
    narrow_sums: true
    severity: bug
    error: {typical: 0.5, worst: 1}
    share: 0.68
    cause: gemm-sums-in-16-bits
    reason: usualGemm holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      dtype: float16
      inputs:
        a: [[1]]
        b: [[1, 1, 1]]
      attrs: {a_axes: [1], b_axes: [0]}
      dy: [[2048, 1, -2048]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: gradient
    route: [SameDiff.TensorMmul]
    verdicts: [rejected]
    when: len(a_axes) != 1
    severity: bug
    share: 1
    cause: tensor-mmul-passes-only-the-first-axis
    reason: The constructor that SameDiff.tensorMmul calls passes the number of axes and then only the first, so any number but one throws.
    source: org/nd4j/linalg/api/ops/impl/reduce/TensorMmul.java, the constructor with dimensionsX and dimensionsY
    case:
      inputs:
        a: [[1, 2], [3, 4]]
        b: [[1, 2], [3, 4]]
      attrs: {a_axes: [0, 1], b_axes: [0, 1]}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: gradient
    route: [SameDiff.TensorMmul]
    verdicts: [rejected, wrong_value, special, corrupted, crash]
    when: len(a_axes) == 1 and [*wrap_axes(a_axes, rank(a)), *wrap_axes(b_axes, rank(b))] != [1, 2]
    severity: bug
    error: {typical: 2, worst: 2}
    share: 1
    cause: tensor-mmul-axes-lost-in-graph-copy
    reason: The copy of the graph rebuilds the axes from their count and their positions among the arguments, so the gradient always pairs axis 1 of a with axis 2 of b.
    source: org/nd4j/linalg/api/ops/impl/reduce/TensorMmul.java, configureFromArguments
    case:
      inputs:
        a: [[1, 2], [3, 4]]
        b: [[1, 2], [3, 4]]
      attrs: {a_axes: [1], b_axes: [0]}
      dy: [[1, 1], [1, 1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: infer
    route: [tensormmul.calculateOutputShape]
    verdicts: [crash]
    when: any([shape(a)[axis] == 0 for axis in a_axes])
    severity: edge
    cause: tensordot-divides-by-an-empty-inner-size
    reason: Each operand's length is divided by the product of the paired sizes, so an empty pair kills the JVM.
    source: libnd4j/include/helpers/impl/ShapeUtils.cpp, evalShapeForTensorDot
    case:
      inputs:
        a: {shape: [0]}
        b: {shape: [0]}
      attrs: {a_axes: [0], b_axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: infer
    route: [TensorMmul.calculateOutputDataTypes]
    verdicts: [rejected]
    when: len(a_axes) == 0
    severity: bug
    share: 1
    cause: tensor-mmul-passes-only-the-first-axis
    reason: The constructor reads the first axis of each list, so it throws on an outer product.
    source: org/nd4j/linalg/api/ops/impl/reduce/TensorMmul.java, the constructor with dimensionsX and dimensionsY
    case:
      inputs:
        a: [1]
        b: [1]
      attrs: {a_axes: [], b_axes: []}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: invalid
    route: ["infer: tensormmul.calculateOutputShape"]
    breaks: axes_in_range
    verdicts: [accepted]
    severity: unchecked
    cause: tensordot-axes-unchecked
    reason: An axis out of range reads a stride or the rank in place of a size, and passes if that happens to match.
    source: libnd4j/include/helpers/impl/ShapeUtils.cpp, evalShapeForTensorDot
    case:
      inputs:
        a: [[1, 2], [3, 4]]
        b: [1, 2]
      attrs: {a_axes: [2], b_axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: invalid
    route: ["infer: TensorMmul.calculateOutputDataTypes"]
    breaks: dtypes_match
    verdicts: [accepted]
    severity: unchecked
    cause: tensor-mmul-dtype-rule-reads-one-input
    reason: The dtype rule passes on the first input's dtype and checks nothing. The op refuses these dtypes when it runs.
    source: org/nd4j/linalg/api/ops/impl/reduce/TensorMmul.java, calculateOutputDataTypes
    case:
      inputs:
        a: {dtype: float32, values: [1]}
        b: {dtype: float64, values: [1]}
      attrs: {a_axes: [0], b_axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: invalid
    route: ["infer: TensorMmul.calculateOutputDataTypes"]
    breaks: dtype_allowed
    verdicts: [accepted]
    severity: unchecked
    cause: tensor-mmul-dtype-rule-reads-one-input
    reason: The dtype rule passes on the first input's dtype and checks nothing. The op refuses these dtypes when it runs.
    source: org/nd4j/linalg/api/ops/impl/reduce/TensorMmul.java, calculateOutputDataTypes
    case:
      inputs:
        a: {dtype: bool, values: [true]}
        b: {dtype: bool, values: [true]}
      attrs: {a_axes: [0], b_axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tensordot
    check: decomposed
    route: [steps]
    verdicts: [wrong_value]
    when: dtype(a) in ['float16', 'bfloat16'] and prod([shape(a)[n] for n in a_axes]) >= 128
    narrow_sums: true
    cause: gemm-sums-in-16-bits
    reason: The matrix product of its steps sums in 16 bits.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      inputs:
        a:
          dtype: float16
          shape: [2, 92, 2]
          values: [
            -0.00529, -0.00654, 0.006584, -0.001678, -0.02725, -0.0051, 0.01313, -0.011894,
            0.02567, 0.00185, -0.007324, -0.001383, 0.016, -0.002241, -0.00703, -0.00291,
            -0.00437, -0.03027, 0.045, -0.003683, -0.003366, 0.004223, -0.08997, -0.02979,
            0, 0.01139, -0.0731, 0.004112, -0.00385, 0.0911, -0.0201, -0.01933,
            -0.007458, -0.004734, 0.0018425, 0.05173, 0, 0.01374, -0.005405, 0.0978,
            -0.007023, -0.002403, -0.04385, 0.0449, 0.007347, -0.005955, -0.006958, 0.00258,
            0.01012, -0.00752, -0.012215, -0.04608, -0.01506, 0.01202, -0.04053, -0.05545,
            -0.0614, -0.01355, -0.02614, -0.0549, 0.02324, 0.0511, -0.003557, -0.01272,
            0.03035, -0.02628, -0.02974, -0.05286, -0.06555, -0.0351, 0.04886, 0.0791,
            -0.002861, -0.00918, -0.05753, 0.01355, 0, 0.003586, -0.01156, 0.01935,
            -0.00752, -0.03558, -0.009476, -0.00914, 0.06125, 0.0599, -0.005753, 0.01772,
            0.03412, -0.03815, 0.009, 0.00413, -0.0685, -0.00875, 0.00434, 0.05124,
            0.005318, 0.08875, -0.02628, 0.003166, -0.007694, 0.00724, 0.03192, -0.005863,
            -0.002527, -0.003153, 0.02563, -0.0767, 0.01338, 0.001143, 0.06018, -0.03525,
            0.005024, -0.003729, -0.01156, 0.0868, -0.00166, 0.02058, 0.03146, 0.001494,
            0.00254, -0.04965, -0.0693, -0.011696, -0.0683, 0.001965, 0.005238, 0.001237,
            0.005997, 0.0605, 0.01706, -0.004814, -0.01604, -0.0124, -0.08545, 0.01149,
            -0.03162, 0.02644, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0,
            0.0407, 0.004005, -0.002054, -0.00525, 0.005795, 0.02052, 0, -0.001912,
            -0.02072, 0.001008, 0.03069, 0.07806, 0.003386, -0.001984, -0.07446, 0.001372,
            -0.002117, 0.00437, -0.00401, -0.005547, -0.01439, 0.0189, 0.05243, -0.01953,
            0.0010805, 0.001085, -0.04172, -0.002876, -0.0711, -0.00722, -0.01225, -0.003025,
            -0.004852, -0.006634, -0.0688, 0.01741, 0.003654, -0.0906, -0.05737, -0.001027,
            -0.006046, -0.082, 0.004074, 0.00953, 0.00652, -0.04556, -0.007538, 0.04602,
            -0.003956, 0.001218, -0.00585, -0.00453, -0.0406, 0.01074, -0.01494, 0.02348,
            -0.002241, -0.03638, 0.0979, -0.00215, 0.009056, -0.006157, -0.003557, 0.0825,
            0.0019455, -0.001346, 0.0091, -0.0367, -0.079, -0.003393, -0.04916, 0.001095,
            0.05353, 0.0485, -0.00208, 0.001108, -0.007698, 0.006535, 0.00971, -0.02971,
            0.0596, -0.02975, -0.00751, 0.0566, 0.001284, 0.01379, -0.00628, -0.01581,
            0.0986, 0.00224, -0.002548, -0.00425, -0.00341, 0.006233, -0.00984, -0.001006,
            -0.02965, -0.00481, 0.001348, 0.0441, -0.01444, 0.006435, 0.03375, -0.01704,
            0.001459, -0.002043, 0, -0.005848, -0.01767, 0.0799, -0.05573, -0.007282,
            -0.005093, 0.02377, -0.03595, 0.03455, 0.0019045, 0.02704, 0.002354, -0.0687,
            -0.02408, -0.0726, -0.00584, -0.007275, 0.001012, 0.00157, -0.001758, -0.001197,
            -0.007504, 0.007324, 0.002714, -0.0335, -0.03333, 0.0854, -0.03165, 0.05322,
            0.0812, -0.02194, -0.01222, 0.006416, 0.03232, -0.005463, 0.09875, 0.03458,
            -0.00293, 0.001536, 0.02242, -0.0752, -0.001488, 0.001756, 0.04898, -0.04874,
            0.005344, 0.005833, 0.007175, 0.02022, -0.02646, 0.003372, 0.00958, -0.003622,
            -0.03214, 0.03778, 0.00859, 0.003252, -0.04987, -0.0614, -0.0764, 0.001523,
            0.013535, -0.03384, -0.0179, -0.004738, -0.006546, -0.04486, 0.01109, -0.001414,
            0, -0.010414, 0.0734, -0.05075, 0.002338, 0.002743, 0.001227, 0.04367,
            ]
        b:
          dtype: float16
          shape: [2, 92]
          values: [
            1.805, 0.2372, 1.607, -0.5776, -2.393, 1.137, 0.7734, -0.4626,
            -0.2288, 0.892, 0.1832, 0.7056, -1.395, 0.9717, 0.2708, 0.303,
            -1.07, 0.08984, 1.507, 0.899, 1.593, 0.4253, -0.3333, 0.1276,
            -1.067, 2.11, 1.477, -1.862, 1.49, -0.3604, -0.546, 0.5557,
            1.36, -0.4375, -1.007, -1.075, 0.10077, 1.825, -0.09106, 1.12,
            1.742, 1.439, -0.8228, -0.126, -0.0763, -1.284, 0.341, 0.06854,
            0.09827, 0.9897, 1.356, 1.117, 0.8276, -1.007, -0.4324, -0.6567,
            0.01202, 0.7744, 0.1115, 0.6943, 0.4001, 2.158, -0.581, 0.995,
            -1.258, -0.7617, 0.0917, -1.451, 0.695, 0.01084, -0.2112, -0.6436,
            0.06995, -0.711, -0.4797, 1.316, -0.598, -0.0997, -0.2764, 0.11896,
            0.794, 0.864, -1.71, -1.782, 1.151, 0.595, -0.543, 0.8345,
            1.595, -1.334, -1.008, -1.985, -1.049, 0.938, 0.9893, 0.1675,
            0.728, 1.014, 0.9116, -1.15, 0.742, 0.4998, 3.143, 0.1697,
            -0.728, 0.909, -1.346, 0.0161, -0.7734, -0.7964, -0.3242, 0.09125,
            -1.489, -1.389, 0.4424, -1.474, 0.1131, 2.316, -0.02348, -0.784,
            0.1526, -0.1279, 0.405, -0.121, -0.6797, 1.41, 1.162, 1.046,
            -0.3867, 1.171, 0.8438, -0.318, -0.2527, -0.2393, -0.3193, 1.448,
            -0.2874, -1.498, -1.49, 0.901, 1.459, -0.84, -1.278, -0.1743,
            1.049, -0.9805, 1.119, 1.696, -1.546, 0.628, -0.82, 0.1575,
            0.7905, 0.5747, 0.2057, -0.2598, -0.5522, -0.565, 0.4202, -1.048,
            -2.191, 0.571, 0.4448, 0.09564, 0.7017, 0.6387, -0.6396, 1.136,
            0.3955, 1.63, 0.5493, 1.224, -1.438, 0.4695, 0.0653, 1.9795,
            -1.514, 0.4543, 1.103, -0.2642, 0.559, -1.519, 1.646, 0.01617,
            ]
      attrs: {a_axes: [0, 1], b_axes: [0, 1]}
      drawn: true
