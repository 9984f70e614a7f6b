format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: expand_dims
    check: forward
    route: [expand_dims/prefilled]
    verdicts: [corrupted, wrong_value, special]
    when: rank(x) >= 1
    cause: expand-dims-ignores-output-offset
    reason: The copy ignores the output's offset, so it writes to the start of the base array.
    source: libnd4j/include/ops/declarable/generic/shape/expand_dims.cpp, copyBufferFrom
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: expand_dims
    check: forward
    route: [expand_dims, expand_dims/f, expand_dims/prefilled, expand_dims/view, SameDiff.ExpandDims, expand_dims/3 threads]
    verdicts: [wrong_shape]
    when: size(x) == 1 and rank(x) == 2
    cause: expand-dims-takes-one-element-for-a-scalar
    reason: The shape function takes a matrix of one element for a scalar, and ignores the axis.
    source: libnd4j/include/ops/declarable/generic/shape/expand_dims.cpp, DECLARE_SHAPE_FN(expand_dims)
    case:
      inputs:
        x: [[1]]
      attrs: {axis: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: expand_dims
    check: forward
    route: [expand_dims/view]
    verdicts: [rejected]
    when: rank(x) >= 1
    cause: expand-dims-never-fills-its-shape
    reason: A strided input is reshaped to a list of sizes that is never filled in, which throws.
    source: libnd4j/include/ops/declarable/generic/shape/expand_dims.cpp, shape[input->sizeAt(e)]
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: expand_dims
    check: gradient
    route: [SameDiff.ExpandDims]
    verdicts: [wrong_shape]
    when: size(x) == 1 and rank(x) == 2
    cause: expand-dims-takes-one-element-for-a-scalar
    reason: The shape function takes a matrix of one element for a scalar, and gives it rank 2, so dx loses an axis.
    source: libnd4j/include/ops/declarable/generic/shape/expand_dims.cpp, DECLARE_SHAPE_FN(expand_dims)
    case:
      inputs:
        x: [[1]]
      attrs: {axis: 0}
      dy: [[[1]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: expand_dims
    check: infer
    route: [expand_dims.calculateOutputShape]
    verdicts: [wrong_shape]
    when: size(x) == 1 and rank(x) == 2
    cause: expand-dims-takes-one-element-for-a-scalar
    reason: The shape function takes a matrix of one element for a scalar, and gives it rank 2.
    source: libnd4j/include/ops/declarable/generic/shape/expand_dims.cpp, DECLARE_SHAPE_FN(expand_dims)
    case:
      inputs:
        x: [[1]]
      attrs: {axis: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: expand_dims
    check: invalid
    route: [expand_dims]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: expand-dims-axis-unchecked
    reason: The op first runs its shape function, which does not check the axis and writes outside its list of sizes.
    source: libnd4j/include/ops/declarable/generic/shape/expand_dims.cpp, DECLARE_SHAPE_FN(expand_dims)
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: -3}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: expand_dims
    check: invalid
    route: ["infer: expand_dims.calculateOutputShape"]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: expand-dims-axis-unchecked
    reason: The shape function does not check the axis, and inserts the new size outside its list of sizes.
    source: libnd4j/include/ops/declarable/generic/shape/expand_dims.cpp, DECLARE_SHAPE_FN(expand_dims)
    case:
      inputs:
        x: [1, 2]
      attrs: {axis: -3}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: expand_dims
    check: forward
    route: [expand_dims/view]
    verdicts: [wrong_shape]
    when: shape(x) == [1]
    cause: expand-dims-takes-one-element-for-a-scalar
    reason: The shape function takes a vector of one element for a matrix, and so its stride for a second size.
    source: libnd4j/include/ops/declarable/generic/shape/expand_dims.cpp, DECLARE_SHAPE_FN(expand_dims)
    case:
      inputs:
        x: [1]
      attrs: {axis: 0}
