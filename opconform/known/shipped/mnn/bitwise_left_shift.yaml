format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: bitwise_left_shift
    check: forward
    route: [model.BinaryOp/NC4HW4]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: any([size(one) == 1 and rank(one) > rank(other) and prod(shape(other)[:2]) > 1 for one in inputs for other in inputs])
    unstable: true
    cause: packed-operand-not-repacked-beside-one-element
    reason: Beside an operand of one element and higher rank, the other is not repacked, so it is read out of order and out of bounds.
    source: source/geometry/GeometryBinary.cpp, GeometryBinary::onCompute (the shortcut for 1 == inputL0 || 1 == inputL1)
    case:
      inputs:
        a: [[[2]]]
        b: [[1, 2], [3, 4]]
