format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: depth_to_space
    check: invalid
    route: [expr.depth_to_space/NCHW]
    breaks: blocks_fit
    verdicts: [accepted]
    cause: depth-to-space-channels-unchecked
    reason: Channels that do not fill a whole block are dropped, not refused.
    source: source/shape/ShapeDepthToSpace.cpp, DepthToSpaceSizeComputer, whose MNN_ASSERT acts only in debug builds
    case:
      inputs:
        x: [[[[0]], [[0]], [[0]], [[0]], [[0]]]]
      attrs: {blocksize: 2}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: depth_to_space
    check: invalid
    route: [expr.depth_to_space/NCHW]
    breaks: blocksize_positive
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: depth-to-space-block-unchecked
    reason: The block size is not checked, and 0 is used as a divisor.
    source: source/shape/ShapeDepthToSpace.cpp, DepthToSpaceSizeComputer, whose MNN_ASSERT acts only in debug builds
    case:
      inputs:
        x: [[[[0]]]]
      attrs: {blocksize: 0, mode: DCR}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: depth_to_space
    check: invalid
    route: [expr.depth_to_space/NCHW]
    breaks: is_image
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: depth-to-space-rank-unchecked
    reason: An input that does not have four dims is not refused.
    source: source/shape/ShapeDepthToSpace.cpp, DepthToSpaceSizeComputer, whose MNN_ASSERT acts only in debug builds
    case:
      inputs:
        x: [0]
      attrs: {blocksize: 1, mode: DCR}
