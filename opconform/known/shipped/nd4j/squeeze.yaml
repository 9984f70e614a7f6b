format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: squeeze
    check: forward
    route: [squeeze/prefilled]
    verdicts: [corrupted, wrong_value, special]
    when: rank(x) >= 2 or size(x) >= 2
    reason: The copy ignores the output's offset, so it writes to the start of the base array.
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axis: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: squeeze
    check: forward
    route: [squeeze, SameDiff.Squeeze, squeeze/3 threads]
    verdicts: [wrong_shape]
    when: size(x) == 0 and len(axis) == 0
    reason: With no axes it keeps only the sizes above 1, so an empty axis is dropped.
    case:
      inputs:
        x: {shape: [0]}
      attrs: {axis: []}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: squeeze
    check: gradient
    route: [SameDiff.Squeeze]
    verdicts: [wrong_value, crash, corrupted, timeout, special, wrong_shape, rejected]
    when: len(axis) >= 2 and axis != sorted(wrap_axes(axis, rank(x)))
    unstable: true
    reason: Squeeze.doDiff passes each axis to expand_dims unsorted and unwrapped, and one out of range damages the heap.
    case:
      inputs:
        x: [[[1], [2]]]
      attrs: {axis: [-3, 2]}
      dy: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: squeeze
    check: gradient
    route: [SameDiff.Squeeze]
    verdicts: [wrong_shape]
    when: size(x) == 1 and rank(x) >= 3 and rank(y) <= 2
    reason: Squeeze.doDiff calls expand_dims, which adds no axis to a matrix of one element.
    case:
      inputs:
        x: [[[1]]]
      attrs: {axis: [0]}
      dy: [[1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: squeeze
    check: gradient
    route: [SameDiff.Squeeze]
    verdicts: [rejected]
    when: len(axis) == 0
    reason: An empty list of axes is null in the copy of the op that is differentiated.
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: []}
      dy: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: squeeze
    check: infer
    route: [squeeze.calculateOutputShape]
    verdicts: [wrong_shape]
    when: size(x) == 0 and len(axis) == 0
    reason: With no axes it keeps only the sizes above 1, so an empty axis is dropped.
    case:
      inputs:
        x: {shape: [0]}
      attrs: {axis: []}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: squeeze
    check: invalid
    route: [squeeze]
    breaks: axes_distinct
    verdicts: [accepted]
    reason: The op ignores a repeated axis instead of refusing it.
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axis: [0, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: squeeze
    check: invalid
    route: ["infer: squeeze.calculateOutputShape"]
    breaks: axes_distinct
    verdicts: [accepted]
    reason: The shape function ignores a repeated axis instead of refusing it.
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axis: [0, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: squeeze
    check: invalid
    route: [squeeze]
    breaks: axes_in_range
    verdicts: [accepted]
    reason: The op ignores an axis out of range instead of refusing it.
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axis: [2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: squeeze
    check: invalid
    route: ["infer: squeeze.calculateOutputShape"]
    breaks: axes_in_range
    verdicts: [accepted]
    reason: The shape function ignores an axis out of range instead of refusing it.
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axis: [2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: squeeze
    check: invalid
    route: [squeeze]
    breaks: sizes_are_one
    verdicts: [accepted]
    reason: The op ignores an axis whose size is not 1 instead of refusing it.
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axis: [1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: squeeze
    check: invalid
    route: ["infer: squeeze.calculateOutputShape"]
    breaks: sizes_are_one
    verdicts: [accepted]
    reason: The shape function ignores an axis whose size is not 1 instead of refusing it.
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axis: [1]}
