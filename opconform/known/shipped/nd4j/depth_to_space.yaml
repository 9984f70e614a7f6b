format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: depth_to_space
    check: forward
    route: [depth_to_space/f]
    verdicts: [wrong_value, special]
    when: len([n for n in shape(x) if n > 1]) >= 2 and not every(1 / x == inf)
    cause: depth-to-space-ignores-strides
    reason: The kernel reads an input in f order as if it were in c order.
    source: libnd4j/include/ops/declarable/helpers/cpu/d_t_s.cpp, _depthToSpace
    case:
      inputs:
        x: [[[[1, 2]], [[3, 4]], [[5, 6]], [[7, 8]]]]
      attrs: {blocksize: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: depth_to_space
    check: forward
    route: [depth_to_space/view]
    verdicts: [wrong_value, special]
    when: size(x) >= 1 and min(shape(x)[1:3]) > 1
    cause: depth-to-space-ignores-strides
    reason: A view whose strides descend is not copied, and the kernel reads its buffer as if it were dense.
    source: libnd4j/include/ops/declarable/helpers/cpu/d_t_s.cpp, _depthToSpace
    case:
      inputs:
        x: {shape: [1, 4, 2, 2], values: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]}
      attrs: {blocksize: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: depth_to_space
    check: forward
    route: [depth_to_space, SameDiff.DepthToSpace, depth_to_space/3 threads]
    verdicts: [rejected]
    when: size(x) == 0
    cause: depth-to-space-has-no-empty-case
    reason: NDArray::sizeAt throws on an empty image, so it is refused.
    source: libnd4j/include/ops/declarable/generic/transforms/depth_to_space.cpp, depth_to_space
    case:
      inputs:
        x: {shape: [1, 0, 1, 1]}
      attrs: {blocksize: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: depth_to_space
    check: invalid
    route: ["infer: depth_to_space.calculateOutputShape"]
    breaks: blocks_fit
    verdicts: [accepted]
    cause: depth-to-space-shape-function-checks-nothing
    reason: The shape function does not check that the channels divide into blocks.
    source: libnd4j/include/ops/declarable/generic/transforms/depth_to_space.cpp, DECLARE_SHAPE_FN(depth_to_space)
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {blocksize: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: depth_to_space
    check: invalid
    route: ["infer: depth_to_space.calculateOutputShape"]
    breaks: is_image
    verdicts: [accepted]
    cause: depth-to-space-shape-function-checks-nothing
    reason: The shape function does not check that the input has rank 4.
    source: libnd4j/include/ops/declarable/generic/transforms/depth_to_space.cpp, DECLARE_SHAPE_FN(depth_to_space)
    case:
      inputs:
        x: [[[1]]]
      attrs: {blocksize: 1}
