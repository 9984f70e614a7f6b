format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: depth_to_space
    check: forward
    route: [DEPTH_TO_SPACE/xnnpack, DEPTH_TO_SPACE/xnnpack/3 threads]
    verdicts: [rejected]
    when: 0 in shape(x)[1:]
    cause: xnnpack-takes-what-it-cannot-reshape
    reason: The delegate takes an image with no pixels or channels, XNNPACK then refuses it, and the whole model fails to load. The built-in kernel takes it.
    source: XNNPACK, src/operators/transpose-nd.c
    case:
      inputs:
        x: {shape: [1, 4, 0, 1]}
      attrs: {blocksize: 2}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: depth_to_space
    check: forward
    route: [DEPTH_TO_SPACE/xnnpack, DEPTH_TO_SPACE/xnnpack/3 threads]
    verdicts: [wrong_shape, rejected]
    when: shape(x)[0] == 0
    unstable: true
    cause: xnnpack-leaves-sizes-unset
    reason: For an empty batch XNNPACK returns before it sets the result's other sizes, so the shape is what the stack held.
    source: XNNPACK, src/operators/transpose-nd.c
    case:
      inputs:
        x: {shape: [0, 4, 1, 1]}
      attrs: {blocksize: 2}
