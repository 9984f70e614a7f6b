format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: roll
    check: forward
    route: [roll, roll/f, roll/prefilled, roll/view, SameDiff.Roll, roll/3 threads]
    verdicts: [wrong_value, special]
    when: any(k % n != 0 and n % (k % n) != 0 for k, a in zip(shift, axis) for n in [shape(x)[a]])
    reason: The swaps do not always make a rotation when the shift does not divide the size of the axis.
    case:
      inputs:
        x: [1, 2, 3, 4, 5]
      attrs: {shift: [3], axis: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: roll
    check: forward
    route: [roll, roll/f, roll/prefilled, roll/view, SameDiff.Roll, roll/3 threads]
    verdicts: [wrong_value, special]
    when: rank(x) >= 2 and size(x) >= 2 and any(k != 0 for k in shift) and any(not 0 < k < min(n, shape(x)[a], size(x) // shape(x)[a]) for k, a, n in zip(shift, axis, shape(x)[:len(axis)]))
    reason: The shift is wrapped by the sizes of other axes, and so is a shift of 0 beside one that is not.
    case:
      inputs:
        x: [[1, 2, 3]]
      attrs: {shift: [1], axis: [1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: roll
    check: forward
    route: [roll, roll/f, roll/prefilled, roll/view, SameDiff.Roll, roll/3 threads]
    verdicts: [wrong_value, special]
    when: len(axis) < rank(x) and size(x) >= 2 and any(a < 0 and k != 0 for k, a in zip(shift, axis))
    reason: A negative axis is wrapped by the number of listed axes instead of the rank, so another axis is rolled.
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {shift: [1], axis: [-2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: roll
    check: forward
    route: [roll, SameDiff.Roll, roll/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    reason: Rolling an empty tensor can kill the JVM.
    case:
      inputs:
        x: {shape: [0]}
      attrs: {shift: [1], axis: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: roll
    check: invalid
    route: [roll]
    breaks: axes_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    reason: Axes that are given as an input are not checked before the kernel uses them.
    case:
      inputs:
        x: [1, 2]
      attrs: {shift: [1], axis: [1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: roll
    check: invalid
    route: ["infer: roll.calculateOutputShape"]
    breaks: axes_in_range
    verdicts: [accepted]
    reason: The shape function does not check the axes.
    case:
      inputs:
        x: [1, 2]
      attrs: {shift: [1], axis: [1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: roll
    check: invalid
    route: ["infer: roll.calculateOutputShape"]
    breaks: one_shift_per_axis
    verdicts: [accepted]
    reason: The shape function does not compare the numbers of shifts and axes.
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {shift: [1, 1, 1], axis: [0, 1]}
