format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: layer_norm
    check: forward
    route: [layer_norm/f, layer_norm/view]
    verdicts: [wrong_value, special]
    when: rank(x) == 1
    cause: add-bias-has-no-branch-for-a-vector
    reason: addBias has no branch for a vector in f order or with strides, so the bias is not added.
    source: libnd4j/include/ops/declarable/helpers/cpu/addBias.cpp, addBias_
    case:
      inputs:
        x: [1, 5, 2]
        scale: [1, 1, 1]
        bias: [1, 2, 3]
      attrs: {epsilon: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: layer_norm
    check: forward
    route: [layer_norm, layer_norm/f, layer_norm/prefilled, layer_norm/view, SameDiff.LayerNorm, layer_norm/3 threads]
    verdicts: [special]
    when: any_nan(x)
    severity: intended
    cause: standardize-replaces-nan-by-zero
    reason: The standardize step replaces NaN by 0.
    source: libnd4j/include/ops/declarable/generic/transforms/standardize.cpp, ReplaceNans
    case:
      inputs:
        x: [[1, nan, 2]]
        scale: [1, 1, 1]
        bias: [0, 0, 0]
      attrs: {epsilon: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: layer_norm
    check: forward
    route: [layer_norm, layer_norm/f, layer_norm/prefilled, layer_norm/view, SameDiff.LayerNorm, layer_norm/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'bfloat16' and (smallest_nonzero(x) < 0.001 or largest_magnitude(x) > 30000)
    cause: bfloat16-sqrt-rounds-to-float16
    reason: A bfloat16 square root is rounded to float16, so a large deviation overflows and a small one loses digits.
    source: libnd4j/include/math/platformmath.h, p_sqrt
    case:
      inputs:
        x: {dtype: bfloat16, values: [[1e6, 5e6, 2e6]]}
        scale: {dtype: bfloat16, values: [1, 1, 1]}
        bias: {dtype: bfloat16, values: [0, 0, 0]}
      attrs: {epsilon: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: layer_norm
    check: forward
    route: [layer_norm, SameDiff.LayerNorm, layer_norm/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    cause: layer-norm-has-no-empty-case
    reason: An empty input kills the JVM.
    source: libnd4j/include/ops/declarable/generic/nn/layer_norm.cpp, layer_norm
    case:
      inputs:
        x: {shape: [0, 3]}
        scale: [1, 1, 1]
        bias: [0, 0, 0]
      attrs: {epsilon: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: layer_norm
    check: gradient
    route: [layer_norm_bp, layer_norm_bp/f, layer_norm_bp/prefilled, layer_norm_bp/view, SameDiff.LayerNorm, layer_norm_bp/3 threads]
    verdicts: [special]
    when: any_nan(x, scale, dy)
    severity: intended
    cause: standardize-replaces-nan-by-zero
    reason: The standardize step and its gradient replace NaN by 0.
    source: libnd4j/include/ops/declarable/generic/transforms/standardize.cpp, ReplaceNans
    case:
      inputs:
        x: [[1, nan, 2]]
        scale: [1, 1, 1]
        bias: [0, 0, 0]
      attrs: {epsilon: 0}
      dy: [[1, 2, 4]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: layer_norm
    check: gradient
    route: [layer_norm_bp, layer_norm_bp/f, layer_norm_bp/prefilled, layer_norm_bp/view, SameDiff.LayerNorm, layer_norm_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'bfloat16' and (smallest_nonzero(x) < 0.001 or largest_magnitude(x) > 30000)
    cause: bfloat16-sqrt-rounds-to-float16
    reason: A bfloat16 square root is rounded to float16, so a large deviation overflows and a small one loses digits.
    source: libnd4j/include/math/platformmath.h, p_sqrt
    case:
      inputs:
        x: {dtype: bfloat16, values: [[1e6, 5e6, 2e6]]}
        scale: {dtype: bfloat16, values: [1, 1, 1]}
        bias: {dtype: bfloat16, values: [0, 0, 0]}
      attrs: {epsilon: 0}
      dy: [[1, 2, 4]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: layer_norm
    check: gradient
    route: [layer_norm_bp, layer_norm_bp/f, layer_norm_bp/prefilled, layer_norm_bp/view, SameDiff.LayerNorm, layer_norm_bp/3 threads]
    verdicts: [rejected]
    when: rank(x) == 1
    cause: layer-norm-bp-sums-a-vector-whole
    reason: For a vector, dbias is summed over an empty list of axes, which means all of them, and the op throws.
    source: libnd4j/include/ops/declarable/generic/nn/layer_norm.cpp, layer_norm_bp
    case:
      inputs:
        x: [1, 5, 2]
        scale: [1, 1, 1]
        bias: [0, 0, 0]
      attrs: {epsilon: 0}
      dy: [1, 2, 4]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: layer_norm
    check: gradient
    route: [layer_norm_bp, layer_norm_bp/3 threads]
    verdicts: [rejected]
    when: size(x) == 0
    cause: layer-norm-bp-has-no-empty-case
    reason: The op throws on an empty input.
    source: libnd4j/include/ops/declarable/generic/nn/layer_norm.cpp, layer_norm_bp
    case:
      inputs:
        x: {shape: [0, 3]}
        scale: [1, 1, 1]
        bias: [0, 0, 0]
      attrs: {epsilon: 0}
      dy: {shape: [0, 3]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: layer_norm
    check: invalid
    route: ["infer: layer_norm.calculateOutputShape"]
    breaks: parameters_match
    verdicts: [accepted]
    cause: generated-shape-function-copies-its-input
    reason: The shape function does not check the parameters' shapes.
    source: libnd4j/include/system/op_boilerplate.h, CONFIGURABLE_OP_IMPL
    case:
      inputs:
        x: [[1, 2]]
        scale: [1, 1, 1]
        bias: [0, 0, 0]
      attrs: {epsilon: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: layer_norm
    check: forward
    route: [layer_norm, layer_norm/f, layer_norm/view, layer_norm/prefilled, SameDiff.LayerNorm, layer_norm/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and shape(x)[-1] >= 3
    narrow_sums: true
    cause: float-reductions-summed-in-16-bits
    reason: The mean is summed in 16 bits, so in a long row it is far too small.
    source: libnd4j/include/ops/ops.h, AggregateType (it has no bfloat16, and the loops along axes start from the input's type)
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [2, 1024], seed: 1, low: 1, high: 3}
        scale: {shape: [1024], values: 1}
        bias: {shape: [1024], values: 0}
      attrs: {epsilon: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: layer_norm
    check: gradient
    route: [layer_norm_bp, layer_norm_bp/f, layer_norm_bp/view, layer_norm_bp/prefilled, SameDiff.LayerNorm, layer_norm_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and (shape(x)[-1] >= 3 or size(x) >= 3 * size(scale))
    narrow_sums: true
    cause: float-reductions-summed-in-16-bits
    reason: The mean and the sums over rows are held in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/ops/ops.h, AggregateType (it has no bfloat16, and the loops along axes start from the input's type)
    case:
      dtype: float16
      inputs:
        x: [[0, 1], [0, 1], [0, 1]]
        scale: [1, 1]
        bias: [0, 0]
      attrs: {epsilon: 0}
      dy: [[2048, 0], [1, 0], [-2048, 0]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: layer_norm
    check: forward
    route: [layer_norm, layer_norm/f, layer_norm/view, layer_norm/prefilled, SameDiff.LayerNorm, layer_norm/3 threads]
    verdicts: [wrong_value, special]
    when: >-
      dtype(x) == 'float16' and any(some((variance > 65504) | ((variance > 0) & (variance < 2e-5)))
      for variance in [row_sum((x - row_sum(x, -1) / shape(x)[-1]) ** 2, -1) / shape(x)[-1]])
    narrow_sums: true
    cause: variance-rounded-to-float16-before-its-root
    reason: The variance is rounded to float16 before its root is taken, so a deviation past 256 overflows and a small one loses digits.
    source: libnd4j/include/ops/ops.h, SummaryStatsStandardDeviation, and templatemath.h, sd_sqrt
    case:
      dtype: float16
      inputs:
        x: [[0, 700]]
        scale: [1, 1]
        bias: [0, 0]
      attrs: {epsilon: 0}
