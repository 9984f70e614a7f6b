format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: stack
    check: invalid
    route: [expr.stack/NCHW]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: stack-axis-unchecked
    reason: The axis is used without a check that it is in range.
    source: source/shape/ShapePack.cpp, PackComputer
    case:
      inputs:
        xs:
          - 0
      attrs: {axis: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: stack
    check: invalid
    route: [expr.stack/NCHW]
    breaks: shapes_match
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: stack-shapes-unchecked
    reason: The shapes of the inputs are not compared, so a smaller one is read past its end.
    source: source/shape/ShapePack.cpp, PackComputer
    case:
      inputs:
        xs:
          - [1, 2]
          - [1]
      attrs: {axis: 0}
