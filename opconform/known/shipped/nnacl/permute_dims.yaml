format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: permute_dims
    check: infer
    route: [TransposeInferShape]
    verdicts: [wrong_shape]
    when: min(axes) < 0
    severity: unchecked
    cause: transpose-ignores-a-failed-inference
    reason: SetOutputShape fails on a negative axis and its status is ignored, so sizes are left at 0.
    source: infer/transpose_infer.c, TransposeInferShape; the kernel refuses negative axes, in kernel/transpose.c, ResetTransposeStatus
    case:
      inputs:
        x: [0]
      attrs: {axes: [-1]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: permute_dims
    check: infer
    route: [TransposeInferShape]
    verdicts: [rejected]
    when: rank(x) == 0
    severity: intended
    cause: empty-list-is-refused
    reason: Shape inference refuses a scalar, because it refuses any empty list of axes or starts.
    source: "infer/common_infer.c, GetInt32DataFromTensor: a guard on a list with no elements"
    case:
      inputs:
        x: 0
      attrs: {axes: []}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: permute_dims
    check: invalid
    route: ["infer: TransposeInferShape"]
    breaks: axes_distinct
    verdicts: [accepted]
    cause: transpose-repeated-axes-unchecked
    reason: Shape inference does not check for a repeated axis.
    source: infer/transpose_infer.c, GetAndCheckPerm
    case:
      inputs:
        x: [[0]]
      attrs: {axes: [0, 0]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: permute_dims
    check: invalid
    route: ["infer: TransposeInferShape"]
    breaks: axes_in_range
    verdicts: [accepted]
    when: min(axes) < 0
    cause: transpose-ignores-a-failed-inference
    reason: Shape inference checks only the upper limit of each axis.
    source: infer/transpose_infer.c, TransposeInferShape
    case:
      inputs:
        x: [0]
      attrs: {axes: [-2]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: permute_dims
    check: invalid
    route: ["infer: TransposeInferShape"]
    breaks: one_per_axis
    verdicts: [accepted]
    when: all(axis < len(axes) for axis in axes)
    severity: intended
    cause: transpose-takes-any-number-of-axes
    reason: Shape inference returns the input's shape if the number of axes is not its rank.
    source: "infer/transpose_infer.c, SetOutputShape: a branch for a list of another length"
    case:
      inputs:
        x: [[0]]
      attrs: {axes: [0]}
