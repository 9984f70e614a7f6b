format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cumulative_sum
    check: forward
    route: [cumsum, cumsum/f, cumsum/prefilled, cumsum/view, SameDiff.CumSum, cumsum/3 threads]
    verdicts: [rejected]
    when: not is_floating(x)
    severity: intended
    cause: cumsum-declares-no-integer-output
    reason: The op declares integer inputs but only floating outputs, so it refuses integers.
    source: libnd4j/include/ops/declarable/generic/transforms/cumsum.cpp, DECLARE_TYPES(cumsum)
    case:
      inputs:
        x: {dtype: int32, values: [1, 2]}
      attrs: {axis: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cumulative_sum
    check: gradient
    route: [SameDiff.CumSum]
    verdicts: [wrong_value, special]
    when: size(x) >= 2 and (reverse or axis % rank(x) != 0 and shape(x)[0] > 1)
    cause: cumsum-reads-reverse-as-an-axis
    reason: CumSum.configureFromArguments reads the reverse flag as one more axis.
    source: org/nd4j/linalg/api/ops/impl/transforms/custom/CumSum.java, configureFromArguments
    case:
      inputs:
        x: [0, 0]
      attrs: {axis: 0, reverse: true}
      dy: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cumulative_sum
    check: invalid
    route: [cumsum]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    when: is_floating(x)
    unstable: true
    cause: cumsum-axis-unchecked
    reason: The op does not check its axis.
    source: libnd4j/include/ops/declarable/generic/transforms/cumsum.cpp, cumsum
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cumulative_sum
    check: invalid
    route: ["infer: cumsum.calculateOutputShape"]
    breaks: axis_in_range
    verdicts: [accepted]
    cause: generated-shape-function-copies-its-input
    reason: The shape function does not check the axis.
    source: libnd4j/include/system/op_boilerplate.h, CONFIGURABLE_OP_IMPL
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cumulative_sum
    check: forward
    route: [cumsum, cumsum/f, cumsum/view, cumsum/prefilled, SameDiff.CumSum, cumsum/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and shape(x)[axis] >= 3
    narrow_sums: true
    cause: cumsum-sums-in-16-bits
    reason: The running sum is held in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/ops/declarable/helpers/cpu/prefix.cpp, prefix_
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [512], values: 1}
      attrs: {axis: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cumulative_sum
    check: gradient
    route: [cumsum_bp, cumsum_bp/f, cumsum_bp/view, cumsum_bp/prefilled, SameDiff.CumSum, cumsum_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and shape(x)[axis] >= 3
    narrow_sums: true
    cause: cumsum-sums-in-16-bits
    reason: The running sum is held in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/ops/declarable/helpers/cpu/prefix.cpp, prefix_
    case:
      dtype: float16
      inputs:
        x: [0, 0, 0]
      attrs: {axis: 0}
      dy: [-2048, 1, 2048]
