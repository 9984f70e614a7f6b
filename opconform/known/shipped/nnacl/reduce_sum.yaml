format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: reduce_sum
    check: forward
    route: [ReduceSumByLastAxis, IntReduceSum, ReduceSum]
    verdicts: [rejected]
    when: size(x) == 0
    severity: intended
    cause: reduce-refuses-an-empty-axis
    reason: The kernel refuses to reduce an empty axis.
    source: "fp32/reduce_fp32.c, RegReduceOp and ReduceSumByLastAxis: a guard on axis_size > 0"
    case:
      inputs:
        x: {shape: [0]}
      attrs: {axes: [0], keepdims: false}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: reduce_sum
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
    op: reduce_sum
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
      attrs: {axes: [0], keepdims: false}
