format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: softmax
    check: forward
    route: [SoftmaxLastAxis]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamp-drops-nan
    reason: The exponential's clamp turns NaN into its upper limit, so the rest of its row is 0, not NaN.
    source: intrinsics/ms_simd_instructions.h, simd_exp32, simd_exp32_f32 and their SIMD twins
    case:
      inputs:
        x: [0, nan]
      attrs: {axis: -1}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: softmax
    check: invalid
    route: ["infer: SoftMaxInferShape"]
    breaks: axis_in_range
    verdicts: [accepted]
    when: axis == rank(x)
    cause: softmax-axis-check-is-off-by-one
    reason: Shape inference tests axis > rank, so it allows an axis equal to the rank.
    source: infer/softmax_infer.c, SoftMaxInferShape
    case:
      inputs:
        x: 0
      attrs: {axis: 0}
