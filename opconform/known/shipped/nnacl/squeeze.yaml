format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: squeeze
    check: forward
    route: ["CreateKernel(Squeeze)", "CreateKernel(Squeeze)/3 tasks"]
    verdicts: [wrong_shape]
    when: wrap_axes(axis, rank(x)) != sorted(wrap_axes(axis, rank(x)))
    cause: squeeze-assumes-sorted-axes
    reason: Shape inference assumes that the axes are sorted, and keeps those that come out of order.
    source: infer/squeeze_infer.c, SqueezeInferShape
    case:
      inputs:
        x: [[0]]
      attrs: {axis: [-1, 0]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: squeeze
    check: infer
    route: [SqueezeInferShape]
    verdicts: [wrong_shape]
    when: wrap_axes(axis, rank(x)) != sorted(wrap_axes(axis, rank(x)))
    cause: squeeze-assumes-sorted-axes
    reason: Shape inference assumes that the axes are sorted, and keeps those that come out of order.
    source: infer/squeeze_infer.c, SqueezeInferShape
    case:
      inputs:
        x: [[0]]
      attrs: {axis: [1, 0]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: squeeze
    check: invalid
    route: ["infer: SqueezeInferShape"]
    breaks: axes_distinct
    verdicts: [accepted]
    cause: squeeze-unmatched-axes-unchecked
    reason: Shape inference does not check for a repeated axis.
    source: infer/squeeze_infer.c, SqueezeInferShape
    case:
      inputs:
        x: [0]
      attrs: {axis: [0, 0]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: squeeze
    check: invalid
    route: ["infer: SqueezeInferShape"]
    breaks: axes_in_range
    verdicts: [accepted]
    cause: squeeze-unmatched-axes-unchecked
    reason: Shape inference ignores an axis that is out of range.
    source: infer/squeeze_infer.c, SqueezeInferShape
    case:
      inputs:
        x: 0
      attrs: {axis: [0]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: squeeze
    check: invalid
    route: ["infer: SqueezeInferShape"]
    breaks: sizes_are_one
    verdicts: [accepted]
    when: wrap_axes(axis, rank(x)) != sorted(wrap_axes(axis, rank(x)))
    cause: squeeze-assumes-sorted-axes
    reason: Shape inference ignores an axis that comes out of order, so it never checks that its size is 1.
    source: infer/squeeze_infer.c, SqueezeInferShape
    case:
      inputs:
        x: [[0], [0]]
      attrs: {axis: [1, 0]}
