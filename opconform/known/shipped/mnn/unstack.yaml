format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: unstack
    check: forward
    route: [expr.unstack/NHWC, expr.unstack/NC4HW4, expr.unstack/NCHW, expr.unstack/NCHW/4 threads, expr.unstack/NCHW/fp16, expr.unstack/NC4HW4/fp16]
    verdicts: [wrong_value, special, wrong_shape, crash, timeout]
    when: axis < 0 and rank(x) not in [1, 2, 4, 8]
    cause: unstack-wraps-its-axis-unsigned
    reason: A negative axis is wrapped with an unsigned remainder, which picks another axis unless the rank is a power of 2. A long one gives so many outputs that it hangs or dies.
    source: express/NeuralNetWorkOp.cpp, _Unstack
    case:
      inputs:
        x: [[[0]], [[0]]]
      attrs: {axis: -1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: unstack
    check: infer
    route: [expr.unstack/NCHW]
    verdicts: [wrong_shape]
    when: axis < 0 and any(shape(x)[i] != shape(x)[axis] for i in range(rank(x)) if (i - axis % rank(x)) * (i - (2 ** 64 + axis) % rank(x)) <= 0)
    cause: unstack-wraps-its-axis-unsigned
    reason: A negative axis is wrapped with an unsigned remainder, which picks another axis unless the rank is a power of 2.
    source: express/NeuralNetWorkOp.cpp, _Unstack
    case:
      inputs:
        x: [[[0]], [[0]]]
      attrs: {axis: -1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: unstack
    check: invalid
    route: [expr.unstack/NCHW]
    breaks: axis_in_range
    verdicts: [accepted]
    cause: unstack-wraps-any-axis
    reason: An axis out of range is wrapped, not refused.
    source: express/NeuralNetWorkOp.cpp, _Unstack
    case:
      inputs:
        x: [0]
      attrs: {axis: 1}
