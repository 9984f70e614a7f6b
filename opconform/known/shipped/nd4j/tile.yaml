format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: tile
    check: forward
    route: [tile, tile/f, tile/view, SameDiff.Tile, tile/3 threads]
    verdicts: [rejected]
    when: 0 in repetitions
    reason: A repetition of 0 is refused on purpose, though ONNX allows it.
    case:
      inputs:
        x: [1, 2]
      attrs: {repetitions: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: tile
    check: gradient
    route: [SameDiff.Tile]
    verdicts: [rejected]
    when: 0 in repetitions
    reason: A repetition of 0 is refused on purpose, though ONNX allows it.
    case:
      inputs:
        x: [1, 2]
      attrs: {repetitions: [0]}
      dy: {shape: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: tile
    check: gradient
    route: [SameDiff.Tile]
    verdicts: [rejected]
    when: rank(x) == 0
    reason: An empty list of repetitions is null in the copy of the op that is differentiated.
    case:
      inputs:
        x: 1
      attrs: {repetitions: []}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: tile
    check: gradient
    route: [tile_bp, tile_bp/f, tile_bp/prefilled, tile_bp/view, tile_bp/3 threads]
    verdicts: [rejected]
    when: rank(x) == 0
    unstable: true
    reason: tile_bp refuses a scalar on most calls.
    case:
      inputs:
        x: 1
      attrs: {repetitions: []}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: tile
    check: infer
    route: [tile.calculateOutputShape]
    verdicts: [rejected]
    when: 0 in repetitions
    reason: A repetition of 0 is refused on purpose, though ONNX allows it.
    case:
      inputs:
        x: [1, 2]
      attrs: {repetitions: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: tile
    check: gradient
    route: [tile_bp, tile_bp/f, tile_bp/view, tile_bp/prefilled, SameDiff.Tile, tile_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and size(y) >= 3 * size(x)
    reason: The copies are added up in 16 bits, so small terms are lost and large ones overflow.
    case:
      dtype: float16
      inputs:
        x: [0]
      attrs: {repetitions: [3]}
      dy: [2048, 1, -2048]
