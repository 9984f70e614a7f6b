format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: squeeze
    check: forward
    route: [converter]
    verdicts: [wrong_shape]
    when: len(axis) == 0 and 1 in shape(x)
    cause: empty-squeeze-axes-are-all
    reason: An empty list of axes removes every axis of length 1, as a missing one does.
    source: source/shape/ShapeSqueeze.cpp, SqueezeSizeComputer::onComputeSize
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axis: []}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: squeeze
    check: invalid
    route: [expr.squeeze/NCHW]
    breaks: axes_distinct
    verdicts: [accepted]
    severity: intended
    cause: squeeze-merges-repeated-axes
    reason: Shape inference does not check for a repeated axis.
    source: source/shape/ShapeSqueeze.cpp, SqueezeSizeComputer, whose comment says that it counts the unique axes
    case:
      inputs:
        x: [0]
      attrs: {axis: [0, 0]}
