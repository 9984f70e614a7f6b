format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: conv2d
    check: invalid
    breaks: groups_positive
    verdicts: [accepted]
    cause: groups-unchecked
    reason: A number of groups under 1 acts as 1.
    source: Experiments
    case:
      inputs:
        x: [[[[1]]]]
        w: [[[[1]]]]
      attrs: {groups: 0}
