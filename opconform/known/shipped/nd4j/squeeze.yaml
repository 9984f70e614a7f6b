format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: squeeze
    check: forward
    route: [squeeze/prefilled]
    verdicts: [corrupted, wrong_value, special]
    when: rank(x) >= 2 or size(x) >= 2
    cause: squeeze-ignores-output-offset
    reason: The copy ignores the output's offset, so it writes to the start of the base array.
    source: libnd4j/include/ops/declarable/generic/shape/squeeze.cpp, copyBufferFrom
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axis: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: squeeze
    check: forward
    route: [squeeze, SameDiff.Squeeze, squeeze/3 threads]
    verdicts: [wrong_shape]
    when: size(x) == 0 and len(axis) == 0
    cause: squeeze-drops-empty-axes
    reason: With no axes it keeps only the sizes above 1, so an empty axis is dropped.
    source: libnd4j/include/ops/declarable/generic/shape/squeeze.cpp, DECLARE_SHAPE_FN(squeeze)
    case:
      inputs:
        x: {shape: [0]}
      attrs: {axis: []}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: squeeze
    check: gradient
    route: [SameDiff.Squeeze]
    verdicts: [wrong_value, crash, corrupted, timeout, special, wrong_shape, rejected]
    when: rank(x) > 2 and len(axis) >= 2 and axis != sorted(wrap_axes(axis, rank(x)))
    unstable: true
    cause: squeeze-gradient-does-not-normalise-axes
    reason: Squeeze.doDiff passes each axis to expand_dims unsorted and unwrapped, and one out of range damages the heap.
    source: org/nd4j/linalg/api/ops/impl/shape/Squeeze.java, doDiff
    case:
      inputs:
        x: [[[1], [2]]]
      attrs: {axis: [-3, 2]}
      dy: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: squeeze
    check: gradient
    route: [SameDiff.Squeeze]
    verdicts: [wrong_shape]
    when: size(x) == 1 and rank(x) >= 3 and rank(y) <= 2
    cause: expand-dims-takes-one-element-for-a-scalar
    reason: Squeeze.doDiff calls expand_dims, which adds no axis to a matrix of one element.
    source: libnd4j/include/ops/declarable/generic/shape/expand_dims.cpp, DECLARE_SHAPE_FN(expand_dims)
    case:
      inputs:
        x: [[[1]]]
      attrs: {axis: [0]}
      dy: [[1]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: squeeze
    check: gradient
    route: [SameDiff.Squeeze]
    verdicts: [rejected]
    when: len(axis) == 0
    severity: intended
    cause: squeeze-gradient-needs-axes
    reason: An empty list of axes is null in the copy of the op that is differentiated.
    source: org/nd4j/linalg/api/ops/impl/shape/Squeeze.java, doDiff ("Cannot do Squeeze backprop with no dimensions")
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: []}
      dy: [1, 2]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: squeeze
    check: infer
    route: [squeeze.calculateOutputShape]
    verdicts: [wrong_shape]
    when: size(x) == 0 and len(axis) == 0
    cause: squeeze-drops-empty-axes
    reason: With no axes it keeps only the sizes above 1, so an empty axis is dropped.
    source: libnd4j/include/ops/declarable/generic/shape/squeeze.cpp, DECLARE_SHAPE_FN(squeeze)
    case:
      inputs:
        x: {shape: [0]}
      attrs: {axis: []}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: squeeze
    check: invalid
    route: [squeeze]
    breaks: axes_in_range
    verdicts: [accepted]
    cause: squeeze-axis-unchecked
    reason: The op ignores an axis out of range instead of refusing it.
    source: libnd4j/include/ops/declarable/generic/shape/squeeze.cpp, squeeze
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axis: [2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: squeeze
    check: invalid
    route: ["infer: squeeze.calculateOutputShape"]
    breaks: axes_in_range
    verdicts: [accepted]
    cause: squeeze-axis-unchecked
    reason: The shape function ignores an axis out of range instead of refusing it.
    source: libnd4j/include/ops/declarable/generic/shape/squeeze.cpp, squeeze
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axis: [2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: squeeze
    check: invalid
    route: [squeeze]
    breaks: sizes_are_one
    verdicts: [accepted]
    cause: squeeze-size-unchecked
    reason: The op ignores an axis whose size is not 1 instead of refusing it.
    source: libnd4j/include/ops/declarable/generic/shape/squeeze.cpp, squeeze
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axis: [1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: squeeze
    check: invalid
    route: ["infer: squeeze.calculateOutputShape"]
    breaks: sizes_are_one
    verdicts: [accepted]
    cause: squeeze-size-unchecked
    reason: The shape function ignores an axis whose size is not 1 instead of refusing it.
    source: libnd4j/include/ops/declarable/generic/shape/squeeze.cpp, squeeze
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axis: [1]}
