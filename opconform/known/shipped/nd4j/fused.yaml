format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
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
