format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: permute_dims
    check: forward
    route: [permute, permute/f, permute/prefilled, permute/view, SameDiff.Permute, permute/3 threads]
    verdicts: [wrong_shape, wrong_value, special]
    when: >-
      min(axes) < 0 and any(axis % rank(x) != i and shape(x)[axis] != 1 for i, axis in zip(range(rank(x)),
      axes))
    severity: intended
    cause: permute-takes-no-negative-axis
    reason: With a negative axis, doPermuteShapeInfo prints a message and leaves the axes in their order.
    source: libnd4j/include/helpers/impl/shape.cpp, doPermuteShapeInfo ("Given permute indices must be < rank and >= 0")
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axes: [-1, -2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: permute_dims
    check: gradient
    route: [SameDiff.Permute]
    verdicts: [rejected, wrong_shape, wrong_value, special]
    when: min(axes) < 0 and size(x) >= 2 and any(order != sorted(order) for order in [axes, wrap_axes(axes, rank(x))])
    severity: intended
    cause: permute-takes-no-negative-axis
    reason: With a negative axis, doPermuteShapeInfo prints a message and leaves the axes in their order.
    source: libnd4j/include/helpers/impl/shape.cpp, doPermuteShapeInfo ("Given permute indices must be < rank and >= 0")
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {axes: [-1, -2]}
      dy: [[1, 2], [3, 4]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: permute_dims
    check: gradient
    route: [SameDiff.Permute]
    verdicts: [rejected]
    when: len(axes) == 0
    severity: edge
    cause: permute-loses-an-empty-list-of-axes
    reason: An empty list of axes is null in the copy of the op that is differentiated.
    source: org/nd4j/linalg/api/ops/impl/shape/Permute.java, configureFromArguments
    case:
      inputs:
        x: 1
      attrs: {axes: []}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: permute_dims
    check: infer
    route: [permute.calculateOutputShape]
    verdicts: [wrong_shape]
    when: min(axes) < 0 and shape(y) != shape(x)
    severity: intended
    cause: permute-takes-no-negative-axis
    reason: With a negative axis, doPermuteShapeInfo prints a message and leaves the axes in their order.
    source: libnd4j/include/helpers/impl/shape.cpp, doPermuteShapeInfo ("Given permute indices must be < rank and >= 0")
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axes: [-1, -2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: permute_dims
    check: invalid
    route: [permute]
    breaks: axes_distinct
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: permute-repeated-axis-unchecked
    reason: A repeated axis is not refused, so its stride counts twice and the copy can read past the input.
    source: libnd4j/include/helpers/impl/shape.cpp, doPermuteShapeInfo
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {axes: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: permute_dims
    check: invalid
    route: ["infer: permute.calculateOutputShape"]
    breaks: axes_distinct
    verdicts: [accepted]
    cause: permute-repeated-axis-unchecked
    reason: The shape function does not refuse a repeated axis.
    source: libnd4j/include/helpers/impl/shape.cpp, doPermuteShapeInfo
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {axes: [0, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: permute_dims
    check: invalid
    route: [permute]
    breaks: axes_in_range
    verdicts: [accepted]
    cause: permute-only-prints-a-bad-axis
    reason: For an axis out of range, doPermuteShapeInfo only prints a message, and the input is returned as it is.
    source: libnd4j/include/helpers/impl/shape.cpp, doPermuteShapeInfo
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {axes: [0, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: permute_dims
    check: invalid
    route: ["infer: permute.calculateOutputShape"]
    breaks: axes_in_range
    verdicts: [accepted]
    cause: permute-only-prints-a-bad-axis
    reason: For an axis out of range, doPermuteShapeInfo only prints a message, and the shape is returned as it is.
    source: libnd4j/include/helpers/impl/shape.cpp, doPermuteShapeInfo
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {axes: [0, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: permute_dims
    check: invalid
    route: ["infer: permute.calculateOutputShape"]
    breaks: one_per_axis
    verdicts: [accepted]
    cause: permute-shape-function-ignores-the-count
    reason: The shape function reads as many axes as the input's rank, however many are given.
    source: libnd4j/include/ops/declarable/generic/shape/permute.cpp, DECLARE_SHAPE_FN(permute)
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {axes: [0]}
