format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cumulative_prod
    check: gradient
    route: [cumprod_bp, cumprod_bp/f, cumprod_bp/prefilled, cumprod_bp/view, cumprod_bp/3 threads]
    verdicts: [wrong_value, special]
    # Along an axis of one element it gives dy * x / x with reverse alone, and otherwise 0.
    when: >-
      size(x) > 0 and (shape(x)[axis] > 1 or any_nonfinite(x, dy) or not exclusive and (not reverse or
      any(some((abs(x * dy) < least) | (abs(x * dy) > 1 / least)) for least in [1e-4 if dtype(x) == 'float16'
      else 1e-30])))
    cause: cumprod-bp-has-the-wrong-formula
    reason: The gradient divides by x before its running sum instead of after, and by default that sum runs the wrong way.
    source: libnd4j/include/ops/declarable/generic/transforms/cumprod.cpp, cumprod_bp
    case:
      inputs:
        x: [2, 3]
      attrs: {axis: 0}
      dy: [1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cumulative_prod
    check: gradient
    route: [SameDiff.CumProd]
    verdicts: [wrong_value, special]
    when: size(x) > 0 and (shape(x)[axis] > 1 or not exclusive or any_nonfinite(x) or smallest_magnitude(x) < 0.001 or largest_magnitude(x) > 1000)
    cause: cumprod-bp-has-the-wrong-formula
    reason: The gradient divides by x before its running sum instead of after, and by default that sum runs the wrong way.
    source: libnd4j/include/ops/declarable/generic/transforms/cumprod.cpp, cumprod_bp
    case:
      inputs:
        x: [2, 3]
      attrs: {axis: 0}
      dy: [1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cumulative_prod
    check: gradient
    route: [cumprod_bp, cumprod_bp/3 threads]
    verdicts: [rejected]
    when: size(x) == 0 and rank(x) >= 2
    cause: cumprod-bp-has-no-empty-case
    reason: NDArray::allTensorsAlongDimension throws on an empty input.
    source: libnd4j/include/ops/declarable/generic/transforms/cumprod.cpp, cumprod_bp
    case:
      inputs:
        x: {shape: [0, 1]}
      attrs: {axis: 1}
      dy: {shape: [0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cumulative_prod
    check: invalid
    route: [cumprod]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: cumprod-axis-unchecked
    reason: The op does not check its axis.
    source: libnd4j/include/ops/declarable/generic/transforms/cumprod.cpp, cumprod
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cumulative_prod
    check: invalid
    route: ["infer: cumprod.calculateOutputShape"]
    breaks: axis_in_range
    verdicts: [accepted]
    cause: generated-shape-function-copies-its-input
    reason: The shape function does not check the axis.
    source: libnd4j/include/system/op_boilerplate.h, CONFIGURABLE_OP_IMPL
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: 1}
