format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_mean
    check: fused
    route: [SameDiff]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: y_keepdims and y_axes != [-1] and y_axes != sorted(wrap_axes(y_axes, rank(x))) and size(y) != 1
    unstable: true
    cause: reduction-passes-raw-axes-to-native-code
    reason: Negative or unsorted axes reach C++ as given, so with keepdims it gets wrong strides and overruns a buffer.
    source: org/nd4j/linalg/cpu/nativecpu/ops/NativeOpExecutioner.java, exec(ReduceOp, OpContext)
    case:
      inputs: {x: [[[1, 2]], [[3, 4]]]}
      nodes:
        - {op: reduce_mean, inputs: {x: x}, attrs: {axes: [-2], keepdims: true}, outputs: [y]}
      outputs: [y]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_mean
    check: fused
    route: [SameDiff]
    verdicts: [wrong_value, special]
    when: y_keepdims and y_axes == [-1] and 1 < shape(x)[0] < size(y)
    cause: reduction-passes-raw-axes-to-native-code
    reason: The axis -1 reaches C++ as given, so with keepdims the first axis of the result gets a stride of 1.
    source: org/nd4j/linalg/cpu/nativecpu/ops/NativeOpExecutioner.java, exec(ReduceOp, OpContext)
    case:
      inputs: {x: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}
      nodes:
        - {op: reduce_mean, inputs: {x: x}, attrs: {axes: [-1], keepdims: true}, outputs: [y]}
      outputs: [y]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax
    check: fused
    route: [SameDiff]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: y_keepdims and y_axes != [-1] and y_axes != sorted(wrap_axes(y_axes, rank(x))) and size(y) != 1
    unstable: true
    cause: reduction-passes-raw-axes-to-native-code
    reason: Negative or unsorted axes reach C++ as given, so with keepdims it gets wrong strides and overruns a buffer.
    source: org/nd4j/linalg/cpu/nativecpu/ops/NativeOpExecutioner.java, exec(ReduceOp, OpContext)
    case:
      inputs: {x: [[[1, 2]], [[3, 4]]]}
      nodes:
        - {op: reduce_sum, inputs: {x: x}, attrs: {axes: [-2], keepdims: true}, outputs: [y]}
      outputs: [y]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax
    check: fused
    route: [SameDiff]
    verdicts: [wrong_value, special]
    when: y_keepdims and y_axes == [-1] and 1 < shape(x)[0] < size(y)
    cause: reduction-passes-raw-axes-to-native-code
    reason: The axis -1 reaches C++ as given, so with keepdims the first axis of the result gets a stride of 1.
    source: org/nd4j/linalg/cpu/nativecpu/ops/NativeOpExecutioner.java, exec(ReduceOp, OpContext)
    case:
      inputs: {x: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}
      nodes:
        - {op: reduce_sum, inputs: {x: x}, attrs: {axes: [-1], keepdims: true}, outputs: [y]}
      outputs: [y]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax
    check: fused
    route: [SameDiff]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: y_keepdims and y_axes != [-1] and y_axes != sorted(wrap_axes(y_axes, rank(x))) and size(y) != 1
    unstable: true
    cause: reduction-passes-raw-axes-to-native-code
    reason: Negative or unsorted axes reach C++ as given, so with keepdims it gets wrong strides and overruns a buffer.
    source: org/nd4j/linalg/cpu/nativecpu/ops/NativeOpExecutioner.java, exec(ReduceOp, OpContext)
    case:
      inputs: {x: [[[1, 2]], [[3, 4]]]}
      nodes:
        - {op: reduce_max, inputs: {x: x}, attrs: {axes: [-2], keepdims: true}, outputs: [y]}
      outputs: [y]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax
    check: fused
    route: [SameDiff]
    verdicts: [wrong_value, special]
    when: y_keepdims and y_axes == [-1] and 1 < shape(x)[0] < size(y)
    cause: reduction-passes-raw-axes-to-native-code
    reason: The axis -1 reaches C++ as given, so with keepdims the first axis of the result gets a stride of 1.
    source: org/nd4j/linalg/cpu/nativecpu/ops/NativeOpExecutioner.java, exec(ReduceOp, OpContext)
    case:
      inputs: {x: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}
      nodes:
        - {op: reduce_max, inputs: {x: x}, attrs: {axes: [-1], keepdims: true}, outputs: [y]}
      outputs: [y]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: matmul
    check: fused
    route: [SameDiff]
    verdicts: [wrong_value, special]
    when: dtype(a) in ['float16', 'bfloat16'] and shape(a)[-1] >= 2 and rank(a) > 2 and rank(b) == 2
    cause: gemm-sums-in-16-bits
    reason: usualGemm holds each product and the sum in 16 bits, so small terms are lost and large ones overflow.
    source: libnd4j/include/helpers/cpu/MmulHelper.cpp, usualGemm
    case:
      inputs: {a: {dtype: float16, values: [[[2048, 1, -2048]]]}}
      constants: {b: {dtype: float16, values: [[1], [1], [1]]}}
      nodes:
        - {op: matmul, inputs: {a: a, b: b}, outputs: [y]}
      outputs: [y]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: reduce_mean
    check: fused
    route: [SameDiff]
    verdicts: [rejected]
    when: rank(x) == 2 and 1 in shape(x) and size(x) >= 2 and size(y) == size(x)
    cause: reduction-no-op-reads-a-null-input
    reason: Reducing a row or column over its axis of size 1 calls the op's noOp, which reads x, and x is null in a graph.
    source: org/nd4j/linalg/cpu/nativecpu/ops/NativeOpExecutioner.java, exec(ReduceOp, OpContext), which calls op.noOp()
    case:
      inputs: {x: [[1, 2]]}
      nodes:
        - {op: reduce_mean, inputs: {x: x}, attrs: {axes: [0]}, outputs: [y]}
      outputs: [y]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax
    check: fused
    route: [SameDiff]
    verdicts: [rejected]
    when: rank(x) == 2 and 1 in shape(x) and size(x) >= 2 and size(y) == size(x)
    cause: reduction-no-op-reads-a-null-input
    reason: Reducing a row or column over its axis of size 1 calls the op's noOp, which reads x, and x is null in a graph.
    source: org/nd4j/linalg/cpu/nativecpu/ops/NativeOpExecutioner.java, exec(ReduceOp, OpContext), which calls op.noOp()
    case:
      inputs: {x: [[1, 2]]}
      nodes:
        - {op: reduce_sum, inputs: {x: x}, attrs: {axes: [0]}, outputs: [y]}
      outputs: [y]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softmax
    check: fused
    route: [SameDiff]
    verdicts: [rejected]
    when: rank(x) == 2 and 1 in shape(x) and size(x) >= 2 and size(y) == size(x)
    cause: reduction-no-op-reads-a-null-input
    reason: Reducing a row or column over its axis of size 1 calls the op's noOp, which reads x, and x is null in a graph.
    source: org/nd4j/linalg/cpu/nativecpu/ops/NativeOpExecutioner.java, exec(ReduceOp, OpContext), which calls op.noOp()
    case:
      inputs: {x: [[1, 2]]}
      nodes:
        - {op: reduce_max, inputs: {x: x}, attrs: {axes: [0]}, outputs: [y]}
      outputs: [y]
