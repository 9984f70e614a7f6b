format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: atan2
    check: gradient
    route: [expr.atan2/NCHW, expr.atan2/NC4HW4, expr.atan2/NHWC]
    verdicts: [wrong_shape]
    when: any([shape(x)[i] == 1 and shape(y)[i] == 0 for x in inputs for i in range(-rank(x), 0)])
    cause: binary-gradient-skips-empty-dims
    reason: BinaryGrad sums only over dims longer than 1, so a dim that was broadcast from 1 to 0 stays 0.
    source: tools/train/source/grad/BinaryGrad.cpp, BinaryGrad::onGrad
    case:
      inputs:
        a: [1]
        b: {shape: [0]}
      dy: {shape: [0]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: atan2
    check: gradient
    route: [expr.atan2/NCHW, expr.atan2/NC4HW4, expr.atan2/NHWC]
    verdicts: [wrong_value, special]
    when: size(y) == 0 and any([size(x) > 0 and rank(x) < rank(y) for x in inputs])
    unstable: true
    cause: empty-reduction-writes-one-element
    reason: GeometryReduce leaves the sum over an empty broadcast unwritten, wholly or in part, instead of zero.
    source: source/geometry/GeometryReduce.cpp, GeometryReduce::onCompute
    case:
      inputs:
        a: [1, 2, 3]
        b: {shape: [0, 2, 3]}
      dy: {shape: [0, 2, 3]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: atan2
    check: forward
    route: [expr.atan2/NC4HW4, expr.atan2/NC4HW4/fp16]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: any([size(one) == 1 and rank(one) > rank(other) and prod(shape(other)[:2]) > 1 for one in inputs for other in inputs])
    unstable: true
    cause: packed-operand-not-repacked-beside-one-element
    reason: Beside an operand of one element and higher rank, the other is not repacked, so it is read out of order and out of bounds.
    source: source/geometry/GeometryBinary.cpp, GeometryBinary::onCompute (the shortcut for 1 == inputL0 || 1 == inputL1)
    case:
      inputs:
        a: [[[2]]]
        b: [[1, 1], [6, 6]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: atan2
    check: gradient
    route: [expr.atan2/NC4HW4]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: any([size(one) == 1 and rank(one) > rank(other) and prod(shape(other)[:2]) > 1 for one in inputs for other in inputs])
    unstable: true
    cause: packed-operand-not-repacked-beside-one-element
    reason: Beside an operand of one element and higher rank, the other is not repacked, so it is read out of order and out of bounds.
    source: source/geometry/GeometryBinary.cpp, GeometryBinary::onCompute (the shortcut for 1 == inputL0 || 1 == inputL1)
    case:
      inputs:
        a: [[[2]]]
        b: [[1, 1], [6, 6]]
      dy: [[[0, 1], [0, 0]]]
