format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: bias_add
    check: forward
    route: [biasadd/f, biasadd/view]
    verdicts: [wrong_value, special]
    when: rank(x) == 1
    cause: add-bias-has-no-branch-for-a-vector
    reason: addBias has no branch for a vector in f order or with strides, so it leaves the output unwritten.
    source: libnd4j/include/ops/declarable/helpers/cpu/addBias.cpp, addBias_
    case:
      inputs:
        x: [1, 2]
        bias: [10, 20]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: bias_add
    check: forward
    route: [biasadd, SameDiff.BiasAdd, biasadd/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    cause: add-bias-has-no-empty-case
    reason: An empty input can kill the JVM.
    source: libnd4j/include/ops/declarable/helpers/cpu/addBias.cpp, addBias_
    case:
      inputs:
        x: {shape: [0]}
        bias: {shape: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: bias_add
    check: gradient
    route: [biasadd_bp, biasadd_bp/f, biasadd_bp/prefilled, biasadd_bp/view, SameDiff.BiasAdd, biasadd_bp/3 threads]
    verdicts: [rejected]
    when: rank(x) == 1
    cause: biasadd-bp-sums-a-vector-whole
    reason: For a vector, dbias is summed over an empty list of axes, which means all of them, and the op throws.
    source: libnd4j/include/ops/declarable/generic/nn/bias_add.cpp, biasadd_bp
    case:
      inputs:
        x: [1, 2]
        bias: [10, 20]
      dy: [1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: bias_add
    check: gradient
    route: [biasadd_bp, biasadd_bp/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    cause: biasadd-bp-has-no-empty-case
    reason: An empty input can kill the JVM.
    source: libnd4j/include/ops/declarable/generic/nn/bias_add.cpp, biasadd_bp
    case:
      inputs:
        x: {shape: [0]}
        bias: {shape: [0]}
      dy: {shape: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: bias_add
    check: invalid
    route: ["infer: biasadd.calculateOutputShape"]
    breaks: one_bias_per_index
    verdicts: [accepted]
    cause: biasadd-shape-function-ignores-bias
    reason: The shape function does not check the bias's shape.
    source: libnd4j/include/ops/declarable/generic/nn/bias_add.cpp, DECLARE_SHAPE_FN(biasadd)
    case:
      inputs:
        x: [[1, 2]]
        bias: [1, 2, 3]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: bias_add
    check: gradient
    route: [biasadd_bp, biasadd_bp/f, biasadd_bp/view, biasadd_bp/prefilled, SameDiff.BiasAdd, biasadd_bp/3 threads]
    parts: [dbias]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and size(x) >= 3 * size(bias)
    narrow_sums: true
    cause: sum-reduction-held-in-16-bits
    reason: The sum for dbias is held in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/ops/ops.h, Sum
    case:
      dtype: float16
      inputs:
        x: [[0], [0], [0]]
        bias: [0]
      dy: [[2048], [1], [-2048]]
