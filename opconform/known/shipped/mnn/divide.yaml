format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: divide
    check: forward
    route: [expr.divide/NCHW, expr.divide/NC4HW4, expr.divide/NHWC, expr.divide/NCHW/4 threads]
    verdicts: [crash]
    when: not is_floating(a) and (any_zero(b) or (lowest(a) == -2 ** 31 and lowest(b) <= -1 <= highest(b)))
    reason: The int32 division is unguarded, so a divisor of 0, or -2^31 over -1, dies of SIGFPE.
    case:
      inputs:
        a: {dtype: int32, values: [1]}
        b: {dtype: int32, values: [0]}

  - backend: mnn
    versions: [3.6.1]
    op: divide
    check: forward
    route: [expr.divide/NC4HW4]
    verdicts: [crash]
    when: not is_floating(a) and rank(y) >= 2 and shape(y)[1] % 4 != 0
    reason: CPUBinary also divides the lanes that pad the channels, whose divisor is 0, and dies of SIGFPE.
    case:
      inputs:
        a: {dtype: int32, values: [[1]]}
        b: {dtype: int32, values: [[1]]}

  - backend: mnn
    versions: [3.6.1]
    op: divide
    check: gradient
    route: [expr.divide/NCHW, expr.divide/NC4HW4, expr.divide/NHWC]
    verdicts: [wrong_shape]
    when: any([shape(x)[i] == 1 and shape(y)[i] == 0 for x in inputs for i in range(-rank(x), 0)])
    reason: BinaryGrad sums only over dims longer than 1, so a dim that was broadcast from 1 to 0 stays 0.
    case:
      inputs:
        a: [1]
        b: {shape: [0]}
      dy: {shape: [0]}

  - backend: mnn
    versions: [3.6.1]
    op: divide
    check: gradient
    route: [expr.divide/NCHW, expr.divide/NC4HW4, expr.divide/NHWC]
    verdicts: [wrong_value, special]
    when: size(y) == 0 and any([size(x) > 0 and rank(x) < rank(y) for x in inputs])
    unstable: true
    reason: GeometryReduce leaves the sum over an empty broadcast unwritten, wholly or in part, instead of zero.
    case:
      inputs:
        a: [1, 2, 3]
        b: {shape: [0, 2, 3]}
      dy: {shape: [0, 2, 3]}

  - backend: mnn
    versions: [3.6.1]
    op: divide
    check: forward
    route: [expr.divide/NC4HW4]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: any([size(one) == 1 and rank(one) > rank(other) and prod(shape(other)[:2]) > 1 for one in inputs for other in inputs])
    unstable: true
    reason: Beside an operand of one element and higher rank, the other is not repacked, so it is read out of order and out of bounds.
    case:
      inputs:
        a: [[[2]]]
        b: [[1, 1], [6, 6]]

  - backend: mnn
    versions: [3.6.1]
    op: divide
    check: gradient
    route: [expr.divide/NC4HW4]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: any([size(one) == 1 and rank(one) > rank(other) and prod(shape(other)[:2]) > 1 for one in inputs for other in inputs])
    unstable: true
    reason: Beside an operand of one element and higher rank, the other is not repacked, so it is read out of order and out of bounds.
    case:
      inputs:
        a: [[[2]]]
        b: [[1, 1], [6, 6]]
      dy: [[[0, 1], [0, 0]]]
