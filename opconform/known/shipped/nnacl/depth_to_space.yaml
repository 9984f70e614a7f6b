format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: depth_to_space
    check: infer
    route: [DepthToSpaceInferShape]
    verdicts: [rejected]
    when: shape(x)[1] == 0
    severity: intended
    cause: depth-to-space-refuses-no-channels
    reason: Shape inference refuses an input with no channels.
    source: "infer/depth_to_space_infer.c, DepthToSpaceInferShape: a guard on 0 channels"
    case:
      inputs:
        x: {shape: [1, 0, 1, 1]}
      attrs: {blocksize: 1, mode: DCR}
