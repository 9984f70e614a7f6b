format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_any
    check: forward
    route: [SameDiff.Any]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    # Four axes overrun the shape's own buffer, even for a result of one element. With the last axis alone,
    # only the first axis gets a wrong stride, and that is 1.
    when: >-
      keepdims and axes != sorted(wrap_axes(axes, rank(x))) and (size(y) != 1 or len(axes) > 3) and (size(x)
      == 0 or axes != [-1] or 1 < shape(y)[0] < size(y))
    unstable: true
    cause: reduction-passes-raw-axes-to-native-code
    reason: Negative or unsorted axes reach C++ as given, so with keepdims it gets wrong strides and overruns a buffer.
    source: org/nd4j/linalg/cpu/nativecpu/ops/NativeOpExecutioner.java, exec(ReduceOp, OpContext)
    case:
      inputs:
        x: [[[true, false]], [[false, true]]]
      attrs: {axes: [-2], keepdims: true}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_any
    check: forward
    route: [SameDiff.Any]
    verdicts: [rejected]
    when: rank(x) == 2 and 1 in shape(x) and size(x) >= 2 and size(y) == size(x)
    cause: reduction-no-op-reads-a-null-input
    reason: Reducing a row or column over its axis of size 1 calls the op's noOp, which reads x, and x is null in a graph.
    source: org/nd4j/linalg/cpu/nativecpu/ops/NativeOpExecutioner.java, exec(ReduceOp, OpContext), which calls op.noOp()
    case:
      inputs:
        x: [[true, false]]
      attrs: {axes: [0]}
