format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: reduce_min
    check: forward
    route: [ReduceMin]
    verdicts: [special]
    when: any_nan(x)
    cause: reduce-min-drops-nan
    reason: The minimum is taken with fminf, which skips NaN.
    source: fp32/reduce_fp32.c, ReduceMinMidCalc
    case:
      inputs:
        x: [nan]
      attrs: {axes: [0], keepdims: false}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: reduce_min
    check: forward
    route: [ReduceMin]
    verdicts: [special]
    when: highest(x) == inf
    cause: reduce-min-starts-from-flt-max
    reason: The minimum starts from FLT_MAX, so that of infinities alone is 3.4e38.
    source: fp32/reduce_fp32.c, ReduceMinPreDeal
    case:
      inputs:
        x: [inf]
      attrs: {axes: [0], keepdims: false}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: reduce_min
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
    op: reduce_min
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
