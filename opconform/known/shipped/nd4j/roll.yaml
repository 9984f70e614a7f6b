format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: roll
    check: forward
    route: [roll, roll/f, roll/prefilled, roll/view, SameDiff.Roll, roll/3 threads]
    verdicts: [wrong_value, special]
    when: not every(1 / x == inf) and sum([k % m if k >= 0 else k + m * (1 + -k // size(x)) for k, m in zip(shift, shape(x)[:len(axis)])]) >= 1 and any(made != 0 and n % made != 0 and made % (n % made) != 0 for k, a, m in zip(shift, axis, shape(x)[:len(axis)]) for s in [k % m if k >= 0 else k + m * (1 + -k // size(x))] for n in [shape(x)[a + len(axis) if a < 0 else a]] for rows in [size(x) // n] for made in [(s if rank(x) == 1 else s % rows if s > 0 or s % rows != 0 else rows) % n])
    cause: roll-swaps-make-no-rotation
    reason: The swaps do not always make a rotation when the shift does not divide the size of the axis.
    source: libnd4j/include/ops/declarable/helpers/cpu/roll.cpp, rollFunctorLinear_
    case:
      inputs:
        x: [1, 2, 3, 4, 5]
      attrs: {shift: [3], axis: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: roll
    check: forward
    route: [roll, roll/f, roll/prefilled, roll/view, SameDiff.Roll, roll/3 threads]
    verdicts: [wrong_value, special]
    when: not every(1 / x == inf) and (any(made != k % n for k, a, m in zip(shift, axis, shape(x)[:len(axis)]) for s in [k % m if k >= 0 else k + m * (1 + -k // size(x))] for n in [shape(x)[a + len(axis) if a < 0 else a]] for rows in [size(x) // n] for made in [(s if rank(x) == 1 else s % rows if s > 0 or s % rows != 0 else rows) % n]) if sum([k % m if k >= 0 else k + m * (1 + -k // size(x)) for k, m in zip(shift, shape(x)[:len(axis)])]) >= 1 else any(k % shape(x)[a] != 0 for k, a in zip(shift, axis)))
    cause: roll-wraps-the-shift-by-other-axes
    reason: The shift is wrapped by the sizes of other axes, and so is a shift of 0 beside one that is not.
    source: libnd4j/include/ops/declarable/helpers/cpu/roll.cpp, rollFunctorFull (and the op, in parity_ops/roll.cpp)
    case:
      inputs:
        x: [[1, 2, 3]]
      attrs: {shift: [1], axis: [1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: roll
    check: forward
    route: [roll, roll/f, roll/prefilled, roll/view, SameDiff.Roll, roll/3 threads]
    verdicts: [wrong_value, special]
    when: >-
      not every(1 / x == inf) and len(axis) < rank(x) and sum([k % m if k >= 0 else k + m * (1 + -k //
      size(x)) for k, m in zip(shift, shape(x)[:len(axis)])]) >= 1 and any(a < 0 and (made != 0 and k != 0 or
      k % shape(x)[a] != 0) for k, a, m in zip(shift, axis, shape(x)[:len(axis)]) for s in [k % m if k >= 0
      else k + m * (1 + -k // size(x))] for n in [shape(x)[a + len(axis) if a < 0 else a]] for rows in
      [size(x) // n] for made in [(s if rank(x) == 1 else s % rows if s > 0 or s % rows != 0 else rows) % n])
    cause: roll-wraps-an-axis-by-the-list-length
    reason: A negative axis is wrapped by the number of listed axes instead of the rank, so another axis is rolled.
    source: libnd4j/include/ops/declarable/generic/parity_ops/roll.cpp, adjustAxis
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {shift: [1], axis: [-2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: roll
    check: forward
    route: [roll, SameDiff.Roll, roll/3 threads]
    verdicts: [crash]
    when: size(x) == 0
    cause: roll-has-no-empty-case
    reason: Rolling an empty tensor can kill the JVM.
    source: libnd4j/include/ops/declarable/generic/parity_ops/roll.cpp, roll
    case:
      inputs:
        x: {shape: [0]}
      attrs: {shift: [1], axis: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: roll
    check: invalid
    route: [roll]
    breaks: axes_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: roll-axes-input-unchecked
    reason: Axes that are given as an input are not checked before the kernel uses them.
    source: libnd4j/include/ops/declarable/generic/parity_ops/roll.cpp, roll
    case:
      inputs:
        x: [1, 2]
      attrs: {shift: [1], axis: [1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: roll
    check: invalid
    route: ["infer: roll.calculateOutputShape"]
    breaks: axes_in_range
    verdicts: [accepted]
    cause: generated-shape-function-copies-its-input
    reason: The shape function does not check the axes.
    source: libnd4j/include/system/op_boilerplate.h, CONFIGURABLE_OP_IMPL
    case:
      inputs:
        x: [1, 2]
      attrs: {shift: [1], axis: [1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: roll
    check: invalid
    route: ["infer: roll.calculateOutputShape"]
    breaks: one_shift_per_axis
    verdicts: [accepted]
    cause: generated-shape-function-copies-its-input
    reason: The shape function does not compare the numbers of shifts and axes.
    source: libnd4j/include/system/op_boilerplate.h, CONFIGURABLE_OP_IMPL
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {shift: [1, 1, 1], axis: [0, 1]}
