format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: reduce_mean
    check: forward
    route: [IntReduceMean]
    verdicts: [wrong_value]
    when: size(y) >= 4 and largest_magnitude(x) * size(x) / size(y) > 8e6
    cause: simd-divides-integers-in-float32
    reason: The SIMD code divides integers in float32, which rounds those above 2^24.
    source: intrinsics/ms_simd_avx_instructions.h, MS_DIV256_EPI32 and its twins
    case:
      inputs:
        x: {dtype: int32, values: [[16777217, 16777217, 16777217, 16777217]]}
      attrs: {axes: [0], keepdims: false}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: reduce_mean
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
    op: reduce_mean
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
