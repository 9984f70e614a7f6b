format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: where
    check: forward
    route: [expr.select/NCHW, expr.select/NHWC, expr.select/NCHW/4 threads, converter, expr.select/NCHW/fp16]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: size(a) == size(y) and 1 < size(b) < size(y) and any_zero(condition)
    unstable: true
    cause: select-sizes-b-from-a
    reason: GeometrySelect decides whether to broadcast b from the size of a, so b is read past its end.
    source: source/geometry/GeometrySelect.cpp, GeometrySelect::onCompute (inputL2)
    case:
      inputs:
        condition: false
        a: [[0, 0], [0, 0]]
        b: [[1], [2]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: where
    check: gradient
    route: [expr.select/NCHW, expr.select/NHWC]
    verdicts: [wrong_shape]
    when: shape(a) != shape(y) or shape(b) != shape(y)
    cause: select-gradient-does-not-sum
    reason: SelectGrad does not sum over broadcast axes.
    source: tools/train/source/grad/SelectGrad.cpp, SelectGrad::onGrad
    case:
      inputs:
        condition: [true, true]
        a: [1]
        b: [3, 4]
      dy: [1, 2]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: where
    check: gradient
    route: [expr.select/NCHW, expr.select/NHWC]
    verdicts: [wrong_shape, wrong_value, crash, corrupted, timeout, special]
    when: 1 < size(a) < size(y)
    unstable: true
    cause: select-sizes-b-from-a
    reason: SelectGrad leaves da unsummed, and fills it from zeros of the size of a, which GeometrySelect reads past the end of.
    source: source/geometry/GeometrySelect.cpp, GeometrySelect::onCompute (inputL2)
    case:
      inputs:
        condition: false
        a: [[1], [2]]
        b: [[0, 0], [0, 0]]
      dy: [[1, 1], [1, 1]]
