format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_mean
    check: forward
    route: [SameDiff.Mean]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    # With the last axis alone, only the first axis gets a wrong stride, and that is 1.
    when: >-
      keepdims and axes != sorted(wrap_axes(axes, rank(x))) and size(y) != 1 and (size(x) == 0 or axes != [-1]
      or 1 < shape(y)[0] < size(y))
    unstable: true
    cause: reduction-passes-raw-axes-to-native-code
    reason: Negative or unsorted axes reach C++ as given, so with keepdims it gets wrong strides and overruns a buffer.
    source: org/nd4j/linalg/cpu/nativecpu/ops/NativeOpExecutioner.java, exec(ReduceOp, OpContext)
    case:
      inputs:
        x: [[[1, 2]], [[3, 4]]]
      attrs: {axes: [-2], keepdims: true}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_mean
    check: forward
    route: [SameDiff.Mean]
    verdicts: [rejected]
    when: rank(x) == 2 and 1 in shape(x) and size(x) >= 2 and size(y) == size(x)
    cause: reduction-no-op-reads-a-null-input
    reason: Reducing a row or column over its axis of size 1 calls the op's noOp, which reads x, and x is null in a graph.
    source: org/nd4j/linalg/cpu/nativecpu/ops/NativeOpExecutioner.java, exec(ReduceOp, OpContext), which calls op.noOp()
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_mean
    check: gradient
    route: [SameDiff.Mean]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    # The gradient does not use the result, so only a stray write shows. After a negative first axis, the
    # result's last sizes are taken for its first strides. Four axes overrun the buffer of the shape, and a
    # rank over 5 overruns a table of offsets.
    when: >-
      keepdims and axes != sorted(wrap_axes(axes, rank(x))) and size(y) != 1 and (size(x) == 0 or axes != [-1]
      and (axes[0] >= 0 or len(axes) > 3 or rank(x) > 5 or any(prod(shape(y)[:len(kept)]) > 1 and sum((kept[i]
      - 1) * strides[i] for i in range(len(kept))) >= size(y) for kept in [reduced_shape(shape(x), axes,
      false)] for strides in [[*shape(y)[len(kept):], *[prod(shape(y)[i + 1:]) for i in range(len(axes),
      rank(x))]]])))
    unstable: true
    cause: reduction-passes-raw-axes-to-native-code
    reason: Negative or unsorted axes reach C++ as given, so with keepdims it gets wrong strides and overruns a buffer.
    source: org/nd4j/linalg/cpu/nativecpu/ops/NativeOpExecutioner.java, exec(ReduceOp, OpContext)
    case:
      inputs:
        x: [[[1, 2]], [[3, 4]]]
      attrs: {axes: [-2], keepdims: true}
      dy: [[[1, 2]], [[3, 4]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_mean
    check: gradient
    route: [SameDiff.Mean]
    verdicts: [rejected]
    when: rank(x) == 2 and 1 in shape(x) and size(x) >= 2 and size(y) == size(x)
    cause: reduction-no-op-reads-a-null-input
    reason: Reducing a row or column over its axis of size 1 calls the op's noOp, which reads x, and x is null in a graph.
    source: org/nd4j/linalg/cpu/nativecpu/ops/NativeOpExecutioner.java, exec(ReduceOp, OpContext), which calls op.noOp()
    case:
      inputs:
        x: [[1, 2]]
      attrs: {axes: [0]}
      dy: [1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_mean
    check: invalid
    route: [reduce_mean]
    breaks: axes_distinct
    verdicts: [crash, corrupted, timeout]
    when: len(axes) <= rank(x)
    unstable: true
    cause: repeated-axes-overrun-a-buffer
    reason: The result's rank is compared with the number of axes before repeats are removed, and the op can then overrun a buffer.
    source: libnd4j/include/array/NDArray.hXX, NDArray::reduceAlongDimension
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {axes: [0, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_mean
    check: invalid
    route: ["infer: reduce_mean.calculateOutputShape", reduce_mean]
    breaks: axes_distinct
    verdicts: [accepted]
    when: len(axes) <= rank(x)
    severity: intended
    cause: repeated-axes-count-once
    reason: A repeated axis counts once, and is not refused.
    source: libnd4j/include/helpers/shape.h, checkDimensions ("remove duplicates if they are present")
    case:
      inputs:
        x: [[1]]
      attrs: {axes: [0, 0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_mean
    check: forward
    route: [reduce_mean, reduce_mean/f, reduce_mean/view, reduce_mean/prefilled, SameDiff.Mean, reduce_mean/3 threads]
    verdicts: [wrong_value, special]
    when: (dtype(x) == 'bfloat16' or dtype(x) == 'float16' and size(y) >= 2) and prod([shape(x)[n] for n in axes]) >= 3
    narrow_sums: true
    cause: float-reductions-summed-in-16-bits
    reason: The sum is held in 16 bits. Only a float16 reduction of the whole tensor is widened, so a bfloat16 sum of ones stops at 256.
    source: libnd4j/include/ops/ops.h, AggregateType (it has no bfloat16, and the loops along axes start from the input's type)
    link: https://github.com/deeplearning4j/deeplearning4j/issues/9334
    case:
      dtype: bfloat16
      inputs:
        x: {shape: [512], values: 1}
      attrs: {axes: [0]}
