format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: split
    check: forward
    route: [expr.split/NCHW, expr.split/NHWC, expr.split/NC4HW4, expr.split/NCHW/4 threads]
    verdicts: [crash, rejected]
    when: min(sizes) == 0 and size(x) > 0
    reason: The whole op is skipped when any one of its outputs is empty.
    case:
      inputs:
        x: [0]
      attrs: {sizes: [0, 1], axis: 0}

  - backend: mnn
    versions: [3.6.1]
    op: split
    check: invalid
    route: [expr.split/NCHW]
    breaks: sizes_add_up
    verdicts: [accepted]
    reason: Sizes that add up to less than the axis are not refused, and the rest is dropped.
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {sizes: [1, 1], axis: 0}
