format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: sort
    check: forward
    route: [Nd4j.sort, Nd4j.sort/f, Nd4j.sort/view, Nd4j.sort/3 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    # A row's length is read from before the shape, and a tensor with fewer elements than that is left as it is.
    # For -1 the word is the rank. For -2 it is glibc's size of the shape's block, at least 16 * rank + 48.
    # For other axes it is stray memory, so they pass by luck. One element of rank 2 returns early.
    when: >-
      (size(x) != 1 or rank(x) > 2) and (axis < -2
      or axis == -2 and (shape(x)[-2] != 1 or size(x) >= 16 * rank(x) + 48)
      or axis == -1 and shape(x)[-1] != rank(x) and (shape(x)[-1] != 1 or size(x) >= rank(x)))
    unstable: true
    cause: sort-does-not-wrap-a-negative-axis
    reason: CpuNDArrayFactory.sort does not normalise a negative axis, so it sorts the wrong elements or kills the JVM.
    source: org/nd4j/linalg/cpu/nativecpu/CpuNDArrayFactory.java, sort
    case:
      inputs:
        x: [[2], [1]]
      attrs: {axis: -1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: sort
    check: forward
    route: [Nd4j.sort, Nd4j.sort/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    cause: sort-has-no-empty-case
    reason: Sorting an empty array can kill the JVM.
    source: org/nd4j/linalg/cpu/nativecpu/CpuNDArrayFactory.java, sort
    case:
      inputs:
        x: {shape: [0, 2]}
      attrs: {axis: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: sort
    check: invalid
    route: [Nd4j.sort]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: sort-axis-unchecked
    reason: The axis is not checked, so one out of range is accepted or kills the JVM.
    source: org/nd4j/linalg/cpu/nativecpu/CpuNDArrayFactory.java, sort
    case:
      inputs:
        x: [2, 1]
      attrs: {axis: 1}
