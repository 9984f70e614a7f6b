format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: tile
    check: forward
    route: ["CreateKernel(TileFusion)", "CreateKernel(TileFusion)/3 tasks"]
    verdicts: [rejected]
    when: rank(x) == 0
    severity: intended
    cause: tile-refuses-a-scalar
    reason: Shape inference refuses a scalar, since the list of repetitions has a higher rank than the input.
    source: "infer/tile_infer.c, TileInferShape, and kernel/tile.c, TileResize: guards on the rank"
    case:
      inputs:
        x: 0
      attrs: {repetitions: []}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: tile
    check: forward
    route: ["CreateKernel(TileFusion)", "CreateKernel(TileFusion)/3 tasks"]
    verdicts: [rejected]
    when: size(x) == 0
    severity: intended
    cause: tile-refuses-an-empty-input
    reason: Shape inference refuses an input with a size of 0.
    source: "infer/tile_infer.c, TileInferShape: a guard on a size of 0"
    case:
      inputs:
        x: {shape: [0]}
      attrs: {repetitions: [1]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: tile
    check: forward
    route: ["CreateKernel(TileFusion)", "CreateKernel(TileFusion)/3 tasks"]
    verdicts: [rejected]
    when: 0 in repetitions
    severity: intended
    cause: tile-refuses-no-repetitions
    reason: The kernel refuses a repetition count of 0.
    source: "kernel/tile.c, TileDoubleInputScenes: returns NNACL_TILE_SECOND_INPUT_VALUE_INVALID"
    case:
      inputs:
        x: [1]
      attrs: {repetitions: [0]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: tile
    check: infer
    route: [TileInferShape]
    verdicts: [rejected]
    when: rank(x) == 0
    severity: intended
    cause: tile-refuses-a-scalar
    reason: Shape inference refuses a scalar, since the list of repetitions has a higher rank than the input.
    source: "infer/tile_infer.c, TileInferShape, and kernel/tile.c, TileResize: guards on the rank"
    case:
      inputs:
        x: 0
      attrs: {repetitions: []}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: tile
    check: infer
    route: [TileInferShape]
    verdicts: [rejected]
    when: size(x) == 0
    severity: intended
    cause: tile-refuses-an-empty-input
    reason: Shape inference refuses an input with a size of 0.
    source: "infer/tile_infer.c, TileInferShape: a guard on a size of 0"
    case:
      inputs:
        x: {shape: [0]}
      attrs: {repetitions: [1]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: tile
    check: invalid
    route: ["infer: TileInferShape"]
    breaks: repetitions_not_negative
    verdicts: [accepted]
    cause: tile-repetitions-unchecked
    reason: Shape inference does not check for negative repetitions.
    source: infer/tile_infer.c, TileInferShape
    case:
      inputs:
        x: [0]
      attrs: {repetitions: [-1]}
