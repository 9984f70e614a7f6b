format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: split
    check: forward
    route: [expr.split/NCHW, expr.split/NHWC, expr.split/NC4HW4, expr.split/NCHW/4 threads, converter, expr.split/NCHW/fp16, expr.split/NC4HW4/fp16]
    verdicts: [crash, rejected]
    when: min(sizes) == 0 and size(x) > 0
    cause: op-skipped-for-one-empty-output
    reason: The whole op is skipped when any one of its outputs is empty.
    source: source/geometry/GeometryComputerUtils.cpp, _hasZeroShapeOutput
    case:
      inputs:
        x: [0]
      attrs: {sizes: [0, 1], axis: 0}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: split
    check: invalid
    route: [expr.split/NCHW]
    breaks: sizes_add_up
    verdicts: [accepted]
    cause: split-sizes-unchecked
    reason: Sizes that add up to less than the axis are not refused, and the rest is dropped.
    source: source/shape/ShapeSlice.cpp, SliceComputer, which refuses only too large a sum
    case:
      inputs:
        x: [1, 2, 3]
      attrs: {sizes: [1, 1], axis: 0}
