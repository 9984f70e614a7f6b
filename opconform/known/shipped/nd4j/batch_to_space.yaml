format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_to_space
    check: gradient
    route: [SameDiff.BatchToSpace]
    verdicts: [wrong_value, special, wrong_shape, rejected]
    when: crops[0] != crops[1] or crops[2] != crops[3]
    cause: space-to-batch-ignores-the-first-pads
    reason: The gradient is a SpaceToBatch, whose constructor passes the second pair of pads twice.
    source: org.nd4j.linalg.api.ops.impl.transforms.custom.SpaceToBatch, the constructor that takes paddingTop and paddingBottom
    case:
      inputs:
        x: [[[[1]]], [[[2]]], [[[3]]], [[[4]]]]
      attrs: {block_shape: [2, 2], crops: [1, 0, 0, 1]}
      dy: [[[[1]]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_to_space
    check: forward
    route: [batch_to_space_nd, batch_to_space_nd/f, batch_to_space_nd/view, batch_to_space_nd/prefilled, batch_to_space, batch_to_space/f, batch_to_space/view, batch_to_space/prefilled, SameDiff.BatchToSpace, batch_to_space_nd/3 threads, batch_to_space/3 threads]
    verdicts: [rejected]
    when: size(x) == 0
    cause: space-to-batch-has-no-empty-case
    reason: An empty input is not handled apart, and the kernel throws on it.
    source: libnd4j/include/ops/declarable/generic/transforms/batch_to_space.cpp and batch_to_space_nd.cpp
    case:
      inputs:
        x: {shape: [0, 1, 2, 2]}
      attrs: {block_shape: [2, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_to_space
    check: invalid
    route: [batch_to_space_nd, "infer: batch_to_space_nd.calculateOutputShape"]
    verdicts: [accepted, crash, corrupted, timeout]
    breaks: blocks_positive
    cause: space-to-batch-nd-blocks-unchecked
    reason: A block size below 1 is not refused, and 0 is divided by.
    source: libnd4j/include/ops/declarable/generic/transforms/batch_to_space_nd.cpp, DECLARE_SHAPE_FN
    case:
      inputs:
        x: [[[[0]]]]
      attrs: {block_shape: [1, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_to_space
    check: forward
    route: [batch_to_space/3 threads]
    verdicts: [corrupted, crash, wrong_value, special, timeout]
    # The crop of the loop that pickLoop3d splits among three threads.
    when: >-
      any(n * h * w > 32 and n % 3 != 0 and (crops[0] if h % 3 == 0 else crops[1] if w % 3 == 0 else 0 if n >
      3 else crops[0] if h > 3 else crops[1]) > 0 for n, channels, h, w in [shape(y)])
    unstable: true
    cause: parallel-loop-ignores-its-start
    reason: A loop that is split among threads starts from 0, not from the crop, and so writes outside the result.
    source: libnd4j/include/execution/impl/Threads.cpp, Span3::build, from batchToSpace_ in ops/declarable/helpers/cpu/s_t_b.cpp
    case:
      inputs:
        x: {shape: [4, 1, 16, 33], seed: 1}
      attrs: {block_shape: [2, 2], crops: [0, 2, 0, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: batch_to_space
    check: invalid
    route: ["infer: batch_to_space_nd.calculateOutputShape"]
    verdicts: [accepted]
    breaks: crops_fit
    cause: batch-to-space-nd-shape-function-defers-its-check
    reason: The shape function gives a negative size for crops that are too large.
    source: libnd4j/include/ops/declarable/generic/transforms/batch_to_space_nd.cpp, DECLARE_SHAPE_FN
    case:
      inputs:
        x: [[[[0]]]]
      attrs: {block_shape: [1, 1], crops: [2, 0, 0, 0]}
