format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: space_to_depth
    check: infer
    route: [SpaceToDepthInferShape]
    verdicts: [rejected]
    when: 0 in shape(x)[1:]
    severity: intended
    cause: space-to-depth-refuses-empty-images
    reason: Shape inference refuses an input whose channels, height or width are 0.
    source: "infer/space_to_depth_infer.c, SpaceToDepthInferShape: a guard on each of the three"
    case:
      inputs:
        x: {shape: [1, 1, 1, 0]}
      attrs: {blocksize: 1}
