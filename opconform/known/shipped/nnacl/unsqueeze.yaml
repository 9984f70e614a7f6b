format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: unsqueeze
    check: forward
    route: ["CreateKernel(Unsqueeze)", "CreateKernel(Unsqueeze)/3 tasks"]
    verdicts: [rejected]
    when: wrap_axes(axes, rank(y)) != sorted(wrap_axes(axes, rank(y)))
    cause: unsqueeze-assumes-sorted-axes
    reason: Shape inference assumes that the axes are sorted, misses those that come out of order, and refuses the call.
    source: infer/unsqueeze_infer.c, UnsqueezeInferShape
    case:
      inputs:
        x: [0]
      attrs: {axes: [1, 0]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: unsqueeze
    check: infer
    route: [UnsqueezeInferShape]
    verdicts: [rejected]
    when: wrap_axes(axes, rank(y)) != sorted(wrap_axes(axes, rank(y)))
    cause: unsqueeze-assumes-sorted-axes
    reason: Shape inference assumes that the axes are sorted, misses those that come out of order, and refuses the call.
    source: infer/unsqueeze_infer.c, UnsqueezeInferShape
    case:
      inputs:
        x: [0]
      attrs: {axes: [1, 0]}
