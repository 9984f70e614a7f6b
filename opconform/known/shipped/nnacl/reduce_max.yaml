format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: reduce_max
    check: forward
    route: [ReduceMax]
    verdicts: [wrong_value, special]
    when: some(row_max(x, axes) < 1.2e-38)
    cause: reduce-max-starts-from-flt-min
    reason: The maximum starts from FLT_MIN, not -FLT_MAX, so no result is below 1.2e-38.
    source: fp32/reduce_fp32.c, ReduceMaxPreDeal; fp32/reduce_fp32_simd.h.in, ReduceMax
    case:
      inputs:
        x: [-1]
      attrs: {axes: [0]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: reduce_max
    check: forward
    route: [ReduceMaxByLastAxis, ReduceMax]
    verdicts: [special]
    when: any_nan(x)
    cause: reduce-max-drops-nan
    reason: The maximum is taken with fmaxf and x86's max, which drop NaN.
    source: fp32/reduce_fp32.c, ReduceMaxMidCalc and ReduceMaxByLastAxis
    case:
      inputs:
        x: [0, nan]
      attrs: {axes: [0], keepdims: false}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: reduce_max
    check: invalid
    route: ["infer: ReduceInferShape"]
    breaks: axes_distinct
    verdicts: [accepted]
    cause: reduce-repeated-axes-unchecked
    reason: Shape inference does not check for a repeated axis.
    source: infer/reduce_infer.c, ReduceOnSelectedAxes
    case:
      inputs:
        x: [0]
      attrs: {axes: [0, 0], keepdims: false}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: reduce_max
    check: invalid
    route: ["infer: ReduceInferShape"]
    breaks: axes_in_range
    verdicts: [accepted]
    cause: reduce-axis-range-unchecked
    reason: Shape inference ignores an axis that is out of range.
    source: infer/reduce_infer.c, ReduceOnSelectedAxes
    case:
      inputs:
        x: 0
      attrs: {axes: [0]}
