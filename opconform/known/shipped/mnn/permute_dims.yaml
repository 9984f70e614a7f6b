format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: permute_dims
    check: forward
    route: [expr.transpose/NCHW, expr.transpose/NC4HW4, expr.transpose/NHWC, expr.transpose/NCHW/4 threads, expr.transpose/NCHW/fp16, expr.transpose/NC4HW4/fp16]
    verdicts: [rejected]
    when: min(axes) < 0
    severity: intended
    cause: transpose-refuses-negative-axes
    reason: Shape inference refuses negative axes.
    source: source/shape/ShapeTranspose.cpp, TransposeComputer::onComputeSize, which tests for d < 0
    case:
      inputs:
        x: [0]
      attrs: {axes: [-1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: permute_dims
    check: gradient
    route: [expr.transpose/NCHW, expr.transpose/NC4HW4, expr.transpose/NHWC]
    verdicts: [rejected]
    when: min(axes) < 0
    severity: intended
    cause: transpose-refuses-negative-axes
    reason: Shape inference refuses negative axes.
    source: source/shape/ShapeTranspose.cpp, TransposeComputer::onComputeSize, which tests for d < 0
    case:
      inputs:
        x: [0, 0]
      attrs: {axes: [-1]}
      dy: [0, 0]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: permute_dims
    check: gradient
    route: [expr.transpose/NCHW, expr.transpose/NC4HW4, expr.transpose/NHWC]
    verdicts: [rejected]
    when: rank(x) == 0
    severity: edge
    cause: transpose-gradient-of-a-scalar
    reason: The gradient cannot read the empty permutation of a scalar, and gives up.
    source: tools/train/source/grad/PermuteGrad.cpp, TransposeGrad::onGrad
    case:
      inputs:
        x: 0
      attrs: {axes: []}
      dy: 0

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: permute_dims
    check: infer
    route: [expr.transpose/NCHW]
    verdicts: [rejected]
    when: min(axes) < 0
    severity: intended
    cause: transpose-refuses-negative-axes
    reason: Shape inference refuses negative axes.
    source: source/shape/ShapeTranspose.cpp, TransposeComputer::onComputeSize, which tests for d < 0
    case:
      inputs:
        x: [0]
      attrs: {axes: [-1]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: permute_dims
    check: forward
    route: [expr.transpose/NC4HW4, expr.transpose/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: rank(x) >= 4 and shape(x)[0] == 1 and shape(x)[1] > 1 and shape(x)[1] in shape(x)[2:] and shape(x)[1] in shape(y)[:2]
    unstable: true
    cause: transpose-taken-for-a-layout-conversion
    reason: In NC4HW4, a batch of one is misplaced when a later axis as long as the channels moves to the front.
    source: source/core/OpCommonUtils.cpp, turnRegion2Convert, which accepts a transposition in either direction
    case:
      inputs:
        x: [[[[1, 2], [3, 4], [5, 6]], [[7, 8], [9, 10], [11, 12]]]]
      attrs: {axes: [0, 3, 1, 2]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: permute_dims
    check: gradient
    route: [expr.transpose/NC4HW4]
    verdicts: [wrong_value, special]
    when: rank(y) >= 4 and shape(y)[0] == 1 and shape(y)[1] > 1 and shape(y)[1] in shape(y)[2:] and shape(y)[1] in shape(x)[:2]
    unstable: true
    cause: transpose-taken-for-a-layout-conversion
    reason: In NC4HW4, a batch of one is misplaced when a later axis as long as the channels moves to the front.
    source: source/core/OpCommonUtils.cpp, turnRegion2Convert, which accepts a transposition in either direction
    case:
      inputs:
        x: {shape: [2, 1, 2, 3], values: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}
      attrs: {axes: [1, 2, 3, 0]}
      dy: [[[[1, 2], [3, 4], [5, 6]], [[7, 8], [9, 10], [11, 12]]]]
