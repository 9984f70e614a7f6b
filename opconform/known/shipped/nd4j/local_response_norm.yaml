format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: local_response_norm
    check: forward
    route: [lrn, lrn/f, lrn/view, lrn/prefilled, lrn/3 threads]
    verdicts: [wrong_value, special]
    when: >-
      dtype(x) == 'float64' and ((alpha > size or alpha / size * 2**24 % 1 > 0) and some(alpha * x * x > 1e-9
      * bias) or bias * 2**30 % 1 > 0 or beta * 2**30 % 1 > 0)
    cause: lrn-holds-its-parameters-in-float32
    reason: alpha, beta and bias are rounded to float32, for float64 input too.
    source: libnd4j/include/ops/declarable/helpers/cpu/lrn.cpp, lrnFunctor_
    case:
      inputs:
        x: {dtype: float64, values: [[[[2]]]]}
      attrs: {size: 1, alpha: 0.1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: local_response_norm
    check: forward
    route: [lrn, lrn/f, lrn/view, lrn/prefilled, lrn/3 threads]
    verdicts: [wrong_value, special]
    # A running sum of small whole numbers is exact.
    when: >-
      shape(x)[1] > size // 2 + 1 and (any_nonfinite(x) or some(row_max(x * x, 1) * max(shape(x)[1] / 16, 1)
      ** 0.5 > 8 * (bias * size / alpha + window_sum(x * x, [size, 1, 1], [1, 1, 1], [size // 2, 0, 0] * 2))))
      and (any_nonfinite(x) or any_fraction(x) or (size + 1) * largest_magnitude(x) ** 2 > (2 ** 8 if
      bit_width(dtype(x)) == 16 else 2 ** 24))
    cause: lrn-keeps-a-running-sum
    reason: The window's sum is a running one that subtracts the square which leaves it. A large value or a NaN therefore spoils every later channel, and rounding errors add up.
    source: libnd4j/include/ops/declarable/helpers/cpu/lrn.cpp, lrnFunctor_
    case:
      inputs:
        x: [[[[1e5]], [[1]]]]
      attrs: {size: 1, alpha: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: local_response_norm
    check: forward
    route: [lrn]
    verdicts: [crash]
    when: size(x) == 0
    cause: lrn-has-no-empty-case
    reason: An empty input kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/cpu/lrn.cpp, lrnFunctor_
    case:
      inputs:
        x: {shape: [0, 1, 2, 2]}
      attrs: {size: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: local_response_norm
    check: gradient
    route: [lrn_bp, lrn_bp/f, lrn_bp/view, lrn_bp/prefilled, lrn_bp/3 threads]
    verdicts: [wrong_value, special]
    when: >-
      dtype(x) == 'float64' and ((alpha > size or alpha / size * 2**24 % 1 > 0) and some(alpha * x * x > 1e-9
      * bias) or bias * 2**30 % 1 > 0 or beta * 2**30 % 1 > 0)
    cause: lrn-holds-its-parameters-in-float32
    reason: alpha, beta and bias are rounded to float32, for float64 input too.
    source: libnd4j/include/ops/declarable/helpers/cpu/lrn.cpp, lrnBP_
    case:
      inputs:
        x: {dtype: float64, values: [[[[2]]]]}
      attrs: {size: 1, alpha: 0.1}
      dy: {dtype: float64, values: [[[[1]]]]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: local_response_norm
    check: gradient
    route: [lrn_bp, lrn_bp/f, lrn_bp/view, lrn_bp/prefilled, lrn_bp/3 threads]
    verdicts: [wrong_value, special]
    when: >-
      size == 1 and shape(x)[1] > size // 2 + 1 and (any_nonfinite(x) or some(row_max(x * x, 1) *
      max(shape(x)[1] / 16, 1) ** 0.5 > 8 * (bias * size / alpha + window_sum(x * x, [size, 1, 1], [1, 1, 1],
      [size // 2, 0, 0] * 2))))
    cause: lrn-keeps-a-running-sum
    reason: The window's sum is a running one that subtracts the square which leaves it. A large value or a NaN therefore spoils every later channel, and rounding errors add up.
    source: libnd4j/include/ops/declarable/helpers/cpu/lrn.cpp, lrnBP_
    case:
      inputs:
        x: [[[[1e5]], [[1]]]]
      attrs: {size: 1, alpha: 1}
      dy: [[[[1]], [[1]]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: local_response_norm
    check: gradient
    route: [lrn_bp]
    verdicts: [crash]
    when: size(x) == 0
    cause: lrn-has-no-empty-case
    reason: An empty input kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/cpu/lrn.cpp, lrnBP_
    case:
      inputs:
        x: {shape: [0, 1, 2, 2]}
      attrs: {size: 1}
      dy: {shape: [0, 1, 2, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: local_response_norm
    check: gradient
    route: [lrn_bp, lrn_bp/f, lrn_bp/view, lrn_bp/prefilled, lrn_bp/3 threads]
    verdicts: [wrong_value, special]
    when: >-
      size > 1 and shape(x)[1] > 1 and (any_nonfinite(x) or some(alpha * abs(x) * (window_sum(abs(x), [size,
      1, 1], [1, 1, 1], [size // 2, 0, 0] * 2) - abs(x)) > bias * {'float16': 5e-4, 'bfloat16': 3e-3,
      'float32': 2e-7, 'float64': 1e-15}[dtype(x)]))
    cause: lrn-gradient-multiplies-by-dy-last
    reason: It sums the slopes over the window and then multiplies by the channel's own dy. Each slope belongs with its neighbour's dy, so it is right only when dy is the same in all channels.
    source: libnd4j/include/ops/declarable/helpers/cpu/lrn.cpp, lrnBP_ (gradI *= gradO)
    case:
      inputs:
        x: [[[[1]], [[1]]]]
      attrs: {size: 3, alpha: 3}
      dy: [[[[1]], [[0]]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: local_response_norm
    check: forward
    route: [lrn, lrn/f, lrn/view, lrn/prefilled, lrn/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) == 'float16' and size * largest_magnitude(x) ** 2 * max(alpha, 1) > 65504
    narrow_sums: true
    cause: lrn-squares-in-16-bits
    reason: The squares and their sum are held in float16, so an input of 256 overflows.
    source: libnd4j/include/ops/declarable/helpers/cpu/lrn.cpp
    case:
      dtype: float16
      inputs:
        x: [[[[-559]]]]
      attrs: {size: 1}
