format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_norm
    check: forward
    route: [batchnorm, batchnorm/f, batchnorm/prefilled, batchnorm/view, SameDiff.BatchNorm, batchnorm/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'bfloat16' and (any_nan(variance) or highest(variance) + epsilon > 1e8 or lowest(variance) + epsilon < 1e-8)
    cause: bfloat16-sqrt-rounds-to-float16
    reason: A bfloat16 square root is rounded to float16, so a huge, tiny or NaN variance gives a wrong deviation.
    source: libnd4j/include/math/platformmath.h, p_sqrt
    case:
      inputs:
        x: {dtype: bfloat16, values: [[1]]}
        scale: {dtype: bfloat16, values: [1]}
        bias: {dtype: bfloat16, values: [0]}
        mean: {dtype: bfloat16, values: [0]}
        variance: {dtype: bfloat16, values: [1e18]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_norm
    check: forward
    route: [batchnorm, SameDiff.BatchNorm, batchnorm/3 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: size(x) == 0
    unstable: true
    cause: batchnorm-has-no-empty-case
    reason: For an empty input the op divides by a channel count of 0, or writes into an empty buffer of offsets.
    source: libnd4j/include/ops/declarable/helpers/cpu/batchnorm.cpp, batchnorm_
    case:
      inputs:
        x: {shape: [1, 0]}
        scale: {shape: [0]}
        bias: {shape: [0]}
        mean: {shape: [0]}
        variance: {shape: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_norm
    check: gradient
    route: [batchnorm_bp, batchnorm_bp/f, batchnorm_bp/prefilled, batchnorm_bp/view, batchnorm_bp/3 threads]
    parts: [dscale]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'bfloat16' and (any_nan(variance) or highest(variance) + epsilon > 1e8 or lowest(variance) + epsilon < 1e-8)
    cause: bfloat16-sqrt-rounds-to-float16
    reason: A bfloat16 square root is rounded to float16, so a huge, tiny or NaN variance gives a wrong deviation.
    source: libnd4j/include/math/platformmath.h, p_sqrt
    case:
      inputs:
        x: {dtype: bfloat16, values: [[1]]}
        scale: {dtype: bfloat16, values: [1]}
        bias: {dtype: bfloat16, values: [0]}
        mean: {dtype: bfloat16, values: [0]}
        variance: {dtype: bfloat16, values: [1e18]}
      dy: [[1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_norm
    check: gradient
    route: [batchnorm_bp, batchnorm_bp/f, batchnorm_bp/prefilled, batchnorm_bp/view, batchnorm_bp/3 threads]
    parts: [dscale]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'float64' and epsilon * 2 ** 32 % 1 != 0
    cause: batchnorm-bp-holds-epsilon-in-a-float
    reason: Epsilon is held in a float, so a float64 dscale can have only the precision of float32.
    source: libnd4j/include/ops/declarable/generic/nn/batchnorm.cpp, batchnorm_bp
    case:
      inputs:
        x: {dtype: float64, values: [[1]]}
        scale: {dtype: float64, values: [1]}
        bias: {dtype: float64, values: [0]}
        mean: {dtype: float64, values: [0]}
        variance: {dtype: float64, values: [0]}
      dy: [[1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_norm
    check: gradient
    route: [SameDiff.BatchNorm]
    verdicts: [rejected]
    cause: batchnorm-axis-lost-in-graph-copy
    reason: The copy of BatchNorm that is differentiated has no axis, so it always throws.
    source: org/nd4j/linalg/api/ops/impl/layers/convolution/BatchNorm.java, propertiesForFunction
    case:
      inputs:
        x: [[1]]
        scale: [1]
        bias: [0]
        mean: [0]
        variance: [1]
      dy: [[1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_norm
    check: invalid
    route: ["infer: batchnorm.calculateOutputShape"]
    breaks: has_channels
    verdicts: [accepted]
    cause: batchnorm-shape-function-checks-nothing
    reason: The shape function does not check the input's rank.
    source: libnd4j/include/ops/declarable/generic/nn/batchnorm.cpp, DECLARE_SHAPE_FN(batchnorm)
    case:
      inputs:
        x: [1]
        scale: [1]
        bias: [0]
        mean: [0]
        variance: [1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_norm
    check: invalid
    route: ["infer: batchnorm.calculateOutputShape"]
    breaks: one_value_per_channel
    verdicts: [accepted]
    cause: batchnorm-shape-function-checks-nothing
    reason: The shape function does not check the parameters' shapes.
    source: libnd4j/include/ops/declarable/generic/nn/batchnorm.cpp, DECLARE_SHAPE_FN(batchnorm)
    case:
      inputs:
        x: [[1]]
        scale: [1, 1]
        bias: [0]
        mean: [0]
        variance: [1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_norm
    check: invalid
    route: ["infer: BatchNorm.calculateOutputDataTypes"]
    breaks: dtype_allowed
    verdicts: [accepted]
    severity: intended
    cause: batchnorm-dtype-rule-falls-back-to-float
    reason: The dtype rule lets through dtypes that the op refuses.
    source: org/nd4j/linalg/api/ops/impl/layers/convolution/BatchNorm.java, calculateOutputDataTypes (a branch for input that is not floating)
    case:
      inputs:
        x: {dtype: int32, values: [[1]]}
        scale: {dtype: int32, values: [1]}
        bias: {dtype: int32, values: [0]}
        mean: {dtype: int32, values: [0]}
        variance: {dtype: int32, values: [1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_norm
    check: invalid
    route: ["infer: BatchNorm.calculateOutputDataTypes"]
    breaks: dtypes_match
    verdicts: [accepted]
    cause: batchnorm-dtype-rule-reads-one-input
    reason: The dtype rule lets through mixed dtypes, which the op refuses.
    source: org/nd4j/linalg/api/ops/impl/layers/convolution/BatchNorm.java, calculateOutputDataTypes
    case:
      inputs:
        x: {dtype: float32, values: [[1]]}
        scale: {dtype: float32, values: [1]}
        bias: {dtype: float16, values: [0]}
        mean: {dtype: float32, values: [0]}
        variance: {dtype: float32, values: [1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_norm
    check: gradient
    route: [batchnorm_bp, batchnorm_bp/3 threads]
    verdicts: [wrong_value, special]
    when: size(x) == 0 and any_nonfinite(inputs)
    cause: batchnorm-bp-scales-an-empty-sum
    reason: Over an empty batch, a variance that is NaN makes the gradient of the scale NaN instead of 0.
    source: libnd4j/include/ops/declarable/generic/nn/batchnorm.cpp, batchnorm_bp
    case:
      inputs:
        x: {shape: [1, 1, 0]}
        scale: [0]
        bias: [0]
        mean: [0]
        variance: [nan]
      dy: {shape: [1, 1, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_norm
    check: gradient
    route: [batchnorm_bp, batchnorm_bp/f, batchnorm_bp/view, batchnorm_bp/prefilled, batchnorm_bp/3 threads]
    parts: [dscale, dbias]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and size(x) >= 3 * size(scale)
    narrow_sums: true
    cause: sum-reduction-held-in-16-bits
    reason: The sums over a channel are held in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/ops/ops.h, Sum
    case:
      dtype: float16
      inputs:
        x: [[0], [0], [0]]
        scale: [1]
        bias: [0]
        mean: [0]
        variance: [1]
      dy: [[2048], [1], [-2048]]
