format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: mean_variance_norm
    check: forward
    route: [standardize, standardize/f, standardize/view, standardize/prefilled, SameDiff.Standardize, standardize/3 threads]
    verdicts: [special]
    when: any_nan(x)
    severity: intended
    cause: standardize-replaces-nan-by-zero
    reason: The op replaces NaN by 0.
    source: libnd4j/include/ops/declarable/generic/transforms/standardize.cpp, ReplaceNans
    case:
      inputs:
        x: [1, nan, 2]
      attrs: {axes: [0], epsilon: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: mean_variance_norm
    check: forward
    route: [standardize, standardize/f, standardize/view, standardize/prefilled, SameDiff.Standardize, standardize/3 threads]
    verdicts: [wrong_value, special]
    when: >-
      dtype(x) == 'bfloat16' and (some(row_max(x, axes) - row_min(x, axes) < 0.001) or largest_magnitude(x) >
      60000)
    cause: bfloat16-sqrt-rounds-to-float16
    reason: A bfloat16 square root is rounded to float16, so a large deviation overflows and a small one loses digits.
    source: libnd4j/include/math/platformmath.h, p_sqrt
    case:
      inputs:
        x: {dtype: bfloat16, values: [1e6, 5e6, 2e6]}
      attrs: {axes: [0], epsilon: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: mean_variance_norm
    check: forward
    route: [standardize, standardize/f, standardize/view, standardize/prefilled, SameDiff.Standardize, standardize/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16']
    narrow_sums: true
    cause: float-reductions-summed-in-16-bits
    reason: The mean is summed in 16 bits, so in a long slice it is far too small.
    source: libnd4j/include/ops/ops.h, AggregateType (it has no bfloat16, and the loops along axes start from the input's type)
    case:
      inputs:
        x: {dtype: bfloat16, shape: [2000, 2], seed: 1, low: 1, high: 3}
      attrs: {axes: [0], epsilon: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: mean_variance_norm
    check: gradient
    route: [standardize_bp, standardize_bp/f, standardize_bp/view, standardize_bp/prefilled, SameDiff.Standardize, standardize_bp/3 threads]
    verdicts: [special]
    when: any_nan(x)
    severity: intended
    cause: standardize-replaces-nan-by-zero
    reason: The op replaces NaN by 0.
    source: libnd4j/include/ops/declarable/generic/transforms/standardize.cpp, ReplaceNans
    case:
      inputs:
        x: [1, nan, 2]
      attrs: {axes: [0], epsilon: 0}
      dy: [1, 0, 0]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: mean_variance_norm
    check: gradient
    route: [standardize_bp, standardize_bp/f, standardize_bp/view, standardize_bp/prefilled, SameDiff.Standardize, standardize_bp/3 threads]
    verdicts: [wrong_value, special]
    when: >-
      dtype(x) == 'bfloat16' and (some(row_max(x, axes) - row_min(x, axes) < 0.001) or largest_magnitude(x) >
      60000)
    cause: bfloat16-sqrt-rounds-to-float16
    reason: A bfloat16 square root is rounded to float16, so a large deviation overflows and a small one loses digits.
    source: libnd4j/include/math/platformmath.h, p_sqrt
    case:
      inputs:
        x: {dtype: bfloat16, values: [1e6, 5e6, 2e6]}
      attrs: {axes: [0], epsilon: 0}
      dy: {dtype: bfloat16, values: [1, 0, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: mean_variance_norm
    check: gradient
    route: [standardize_bp, standardize_bp/f, standardize_bp/view, standardize_bp/prefilled, SameDiff.Standardize, standardize_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16']
    narrow_sums: true
    cause: float-reductions-summed-in-16-bits
    reason: The mean is summed in 16 bits, so in a long slice it is far too small.
    source: libnd4j/include/ops/ops.h, AggregateType (it has no bfloat16, and the loops along axes start from the input's type)
    case:
      inputs:
        x: {dtype: bfloat16, shape: [2000, 2], seed: 1, low: 1, high: 3}
      attrs: {axes: [0], epsilon: 0}
      dy: {dtype: bfloat16, shape: [2000, 2], seed: 2, low: 1, high: 3}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: mean_variance_norm
    check: gradient
    route: [standardize_bp]
    verdicts: [crash, rejected]
    when: size(x) == 0
    cause: standardize-has-no-empty-case
    reason: An empty input kills the JVM.
    source: libnd4j/include/ops/declarable/generic/transforms/standardize.cpp, standardize_bp
    case:
      inputs:
        x: {shape: [2, 0]}
      attrs: {axes: [0], epsilon: 0}
      dy: {shape: [2, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: mean_variance_norm
    check: invalid
    route: ["infer: standardize.calculateOutputShape"]
    verdicts: [accepted]
    breaks: axes_in_range
    cause: generated-shape-function-copies-its-input
    reason: The shape function copies the shape of x and does not check the axes.
    source: libnd4j/include/system/op_boilerplate.h, CONFIGURABLE_OP_IMPL
    case:
      inputs:
        x: [1, 2]
      attrs: {axes: [1], epsilon: 0}
