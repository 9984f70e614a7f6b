format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: concat
    check: gradient
    route: [expr.concat/NC4HW4, expr.concat/NCHW, expr.concat/NHWC]
    verdicts: [wrong_value, crash, corrupted, timeout, special, rejected]
    when: len(xs) == 1 and shape(y)[axis] != 1
    unstable: true
    cause: concat-gradient-splits-a-single-input
    reason: The gradient of a single input passes Split one size, which it reads as a number of parts.
    source: tools/train/source/grad/ConcatGrad.cpp, ConcatGrad::onGrad
    case:
      inputs:
        xs:
          - [[0], [0]]
      dy: [[0], [0]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: concat
    check: gradient
    route: [expr.concat/NC4HW4, expr.concat/NCHW, expr.concat/NHWC]
    verdicts: [crash, rejected]
    when: size(y) > 0 and any(size(x) == 0 for x in xs)
    cause: op-skipped-for-one-empty-output
    reason: The gradient is a Split, which is skipped whole when any one of its outputs is empty.
    source: source/geometry/GeometryComputerUtils.cpp, _hasZeroShapeOutput
    case:
      inputs:
        xs:
          - [[0]]
          - {shape: [0, 1]}
      attrs: {axis: 0}
      dy: [[0]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: concat
    check: invalid
    route: [expr.concat/NCHW]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: concat-axis-unchecked
    reason: The axis is used without a check that it is in range.
    source: source/shape/ShapeConcat.cpp, ConcatSizeComputer
    case:
      inputs:
        xs:
          - 0
      attrs: {axis: 0}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: concat
    check: invalid
    route: [expr.concat/NCHW]
    breaks: ranks_match
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: concat-ranks-unchecked
    reason: Shape inference does not check that the inputs have the same rank.
    source: source/shape/ShapeConcat.cpp, ConcatSizeComputer
    case:
      inputs:
        xs:
          - [0]
          - 0
      attrs: {axis: 0}
