format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: reduce_max
    check: forward
    route: [REDUCE_MAX/reference, REDUCE_MAX/builtin]
    verdicts: [special]
    when: any_nan(x)
    cause: extremes-pass-over-nan
    reason: An element replaces the running extreme only if a comparison with it is true, so NaN is passed over.
    source: tflite/kernels/reduce.cc, EvalType
    case:
      inputs:
        x: [1, nan]
      attrs: {axes: [0]}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: reduce_max
    check: forward
    route: [REDUCE_MAX/xnnpack, REDUCE_MAX/xnnpack/3 threads]
    verdicts: [special]
    when: any_nan(x)
    cause: extremes-pass-over-nan
    reason: The vector instruction gives its second operand if either is NaN, so NaN is passed over.
    source: XNNPACK, src/f32-rminmax/simd.c.in and f16-rminmax/avx512skx.c.in
    case:
      dtype: float16
      inputs:
        x: [nan]
      attrs: {axes: [0]}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: reduce_max
    check: forward
    route: [REDUCE_MAX/reference]
    verdicts: [special]
    when: some(row_max(x, axes) == -inf)
    cause: extreme-starts-from-a-finite-number
    reason: The running extreme starts at the end of the finite range, so that of a row of -inf is finite.
    source: tflite/kernels/reduce.cc, EvalType
    case:
      inputs:
        x: [[-inf], [1]]
      attrs: {axes: [1]}
