format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: sort
    check: gradient
    route: [expr.sort/NCHW, expr.sort/NHWC]
    verdicts: [wrong_value, special]
    when: axis % rank(x) != rank(x) - 1 and size(x) >= 2
    cause: top-k-gradient-ignores-the-axis
    reason: The gradient is always scattered along the last axis.
    source: tools/train/source/grad/TopKV2Grad.cpp, TopKV2Grad::onGrad
    case:
      inputs:
        x: [[0, 0]]
      attrs: {axis: 0, descending: false}
      dy: [[0, 1]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: sort
    check: invalid
    route: [expr.sort/NCHW]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: top-k-axis-unchecked
    reason: The axis is used without a check that it is in range.
    source: source/shape/ShapeTopKV2.cpp, TopKV2SizeComputer
    case:
      inputs:
        x: [0, 1]
      attrs: {axis: 1}
