format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_max
    check: forward
    route: [SameDiff.Max]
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
    op: reduce_max
    check: forward
    route: [SameDiff.Max]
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
    op: reduce_max
    check: forward
    route: [reduce_max, reduce_max/f, reduce_max/prefilled, reduce_max/view, SameDiff.Max, reduce_max/3 threads]
    verdicts: [special]
    when: any_nan(x)
    cause: max-drops-nan
    reason: A comparison with NaN picks the other operand, so NaN is dropped.
    source: libnd4j/include/math/templatemath.h, sd_max
    case:
      inputs:
        x: [nan]
      attrs: {axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_max
    check: forward
    route: [reduce_max, reduce_max/f, reduce_max/prefilled, reduce_max/view, SameDiff.Max, reduce_max/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and lowest(x) == -inf
    cause: no-infinity-for-16-bit-floats
    reason: In 16-bit floats the maximum starts from the lowest finite value, so it is never -inf.
    source: libnd4j/include/array/DataTypeUtils.h, infOrMax
    case:
      inputs:
        x: {dtype: bfloat16, values: [-inf]}
      attrs: {axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_max
    check: forward
    route: [reduce_max, reduce_max/f, reduce_max/prefilled, reduce_max/view, SameDiff.Max, reduce_max/3 threads]
    verdicts: [wrong_value]
    when: dtype(x) in ['uint8', 'uint16', 'uint32', 'uint64'] and some(row_max(x, axes) == 0) or not is_floating(x) and lowest(x) in [-2 ** 7, -2 ** 15, -2 ** 31, -2 ** 63] and some(row_max(x, axes) == lowest(x))
    cause: integer-max-starts-from-minus-the-largest
    reason: The maximum starts from minus the largest integer, which is one more than the dtype's smallest.
    source: libnd4j/include/ops/ops.h, Max::startingValue
    case:
      inputs:
        x: {dtype: uint8, values: [0]}
      attrs: {axes: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_max
    check: gradient
    route: [SameDiff.Max]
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
    op: reduce_max
    check: gradient
    route: [SameDiff.Max]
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
    op: reduce_max
    check: gradient
    route: [reduce_max_bp, reduce_max_bp/f, reduce_max_bp/prefilled, reduce_max_bp/view, SameDiff.Max, reduce_max_bp/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and lowest(x) == -inf
    cause: no-infinity-for-16-bit-floats
    reason: In 16-bit floats the search starts from the lowest finite value, so a leading -inf beats that value.
    source: libnd4j/include/array/DataTypeUtils.h, infOrMax
    case:
      inputs:
        x: {dtype: float16, values: [-inf, -65504]}
      attrs: {axes: [0]}
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_max
    check: invalid
    route: [reduce_max]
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
    op: reduce_max
    check: invalid
    route: ["infer: reduce_max.calculateOutputShape", reduce_max]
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
