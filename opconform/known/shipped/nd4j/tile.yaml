format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tile
    check: forward
    route: [tile, tile/f, tile/view, SameDiff.Tile, tile/3 threads]
    verdicts: [rejected]
    when: 0 in repetitions
    severity: intended
    cause: tile-refuses-zero-repetitions
    reason: A repetition of 0 is refused on purpose, though ONNX allows it.
    source: libnd4j/include/ops/declarable/generic/transforms/tile.cpp, tile ("reps can't contain 0s")
    case:
      inputs:
        x: [1, 2]
      attrs: {repetitions: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tile
    check: gradient
    route: [SameDiff.Tile]
    verdicts: [rejected]
    when: 0 in repetitions
    severity: intended
    cause: tile-refuses-zero-repetitions
    reason: A repetition of 0 is refused on purpose, though ONNX allows it.
    source: libnd4j/include/ops/declarable/generic/transforms/tile.cpp, tile ("reps can't contain 0s")
    case:
      inputs:
        x: [1, 2]
      attrs: {repetitions: [0]}
      dy: {shape: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tile
    check: gradient
    route: [SameDiff.Tile]
    verdicts: [rejected]
    when: rank(x) == 0
    severity: intended
    cause: tile-needs-a-repetition
    reason: An empty list of repetitions is null in the copy of the op that is differentiated.
    source: "org/nd4j/autodiff/samediff/ops/SDBaseOps.java, tile (\"Expected: repeat.length >= 1\")"
    case:
      inputs:
        x: 1
      attrs: {repetitions: []}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tile
    check: gradient
    route: [tile_bp, tile_bp/f, tile_bp/prefilled, tile_bp/view, tile_bp/3 threads]
    verdicts: [rejected]
    when: rank(x) == 0
    unstable: true
    severity: edge
    cause: tile-bp-has-no-case-for-empty-repetitions
    reason: tile_bp refuses a scalar on most calls.
    source: libnd4j/include/ops/declarable/helpers/cpu/tile.cpp, tileBP_
    case:
      inputs:
        x: 1
      attrs: {repetitions: []}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tile
    check: infer
    route: [tile.calculateOutputShape]
    verdicts: [rejected]
    when: 0 in repetitions
    severity: intended
    cause: tile-refuses-zero-repetitions
    reason: A repetition of 0 is refused on purpose, though ONNX allows it.
    source: libnd4j/include/ops/declarable/generic/transforms/tile.cpp, tile ("reps can't contain 0s")
    case:
      inputs:
        x: [1, 2]
      attrs: {repetitions: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: tile
    check: gradient
    route: [tile_bp, tile_bp/f, tile_bp/view, tile_bp/prefilled, SameDiff.Tile, tile_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and size(y) >= 3 * size(x)
    narrow_sums: true
    cause: tile-bp-sums-in-16-bits
    reason: The copies are added up in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/ops/declarable/helpers/cpu/tile.cpp, tileBP_
    case:
      dtype: float16
      inputs:
        x: [0]
      attrs: {repetitions: [3]}
      dy: [2048, 1, -2048]
