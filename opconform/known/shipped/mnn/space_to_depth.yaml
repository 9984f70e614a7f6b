format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: space_to_depth
    check: forward
    route: [expr.space_to_depth/NC4HW4, expr.space_to_depth/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: blocksize >= 2 and shape(x)[1] >= 2 and shape(y)[2] == 1 and shape(y)[3] >= 2
    unstable: true
    cause: packed-space-to-depth-misplaces-one-row
    reason: In NC4HW4, an output of one row gets misplaced and stray values.
    source: source/geometry/GeometryComputer.cpp, getRasterCacheCreateRecursive. It shows only when the regions are fused with those of the next op; the wrong line is not traced
    case:
      inputs:
        x: [[[[1, 2, 3, 4], [5, 6, 7, 8]], [[9, 10, 11, 12], [13, 14, 15, 16]]]]
      attrs: {blocksize: 2}
