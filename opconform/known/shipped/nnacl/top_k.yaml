format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: top_k
    check: forward
    route: [TopkInt]
    verdicts: [wrong_value]
    when: largest_magnitude(x) > 16777216
    cause: top-k-holds-integers-in-float32
    reason: Each int32 is held in a float32, which rounds those above 2^24.
    source: fp32/topk_fp32.h, TopkNode; fp32/topk_fp32.c, TopkInt
    case:
      inputs:
        x: {dtype: int32, values: [16777217]}
      attrs: {k: 1, axis: -1, largest: true}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: top_k
    check: invalid
    route: ["infer: TopKInferShape"]
    breaks: k_in_range
    verdicts: [accepted]
    cause: top-k-count-unchecked
    reason: Shape inference does not check k against the length of the axis.
    source: infer/topk_infer.c, TopKInferShape
    case:
      inputs:
        x: [0]
      attrs: {k: 2, largest: true}
