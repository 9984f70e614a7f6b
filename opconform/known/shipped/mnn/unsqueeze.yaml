format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: unsqueeze
    check: invalid
    route: [expr.unsqueeze/NCHW]
    breaks: axes_distinct
    verdicts: [accepted]
    cause: unsqueeze-repeated-axes-unchecked
    reason: A repeated axis is marked once and counted twice, so the result takes a dim from past the input's rank.
    source: source/shape/ShapeSqueeze.cpp, UnSqueezeSizeComputer
    case:
      inputs:
        x: [1, 2]
      attrs: {axes: [0, 0]}
