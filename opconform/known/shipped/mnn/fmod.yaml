format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: fmod
    check: forward
    route: [expr.mod/NCHW, expr.mod/NC4HW4, expr.mod/NHWC, expr.mod/NCHW/4 threads]
    verdicts: [wrong_value]
    when: not is_floating(a) and (lowest(a) < 0 < highest(b) or lowest(b) < 0 < highest(a))
    reason: BinaryModInt gives an int32 result the sign of the divisor, not of the dividend.
    case:
      inputs:
        a: {dtype: int32, values: [9]}
        b: {dtype: int32, values: [-6]}

  - backend: mnn
    versions: [3.6.1]
    op: fmod
    check: forward
    route: [expr.mod/NCHW, expr.mod/NC4HW4, expr.mod/NHWC, expr.mod/NCHW/4 threads]
    verdicts: [crash]
    when: not is_floating(a) and (any_zero(b) or (lowest(a) == -2 ** 31 and lowest(b) <= -1 <= highest(b)))
    reason: The int32 division is unguarded, so a divisor of 0, or -2^31 over -1, dies of SIGFPE.
    case:
      inputs:
        a: {dtype: int32, values: [1]}
        b: {dtype: int32, values: [0]}

  - backend: mnn
    versions: [3.6.1]
    op: fmod
    check: forward
    route: [expr.mod/NC4HW4]
    verdicts: [crash]
    when: not is_floating(a) and rank(y) >= 2 and shape(y)[1] % 4 != 0
    reason: CPUBinary also divides the lanes that pad the channels, whose divisor is 0, and dies of SIGFPE.
    case:
      inputs:
        a: {dtype: int32, values: [[1]]}
        b: {dtype: int32, values: [[1]]}

  - backend: mnn
    versions: [3.6.1]
    op: fmod
    check: forward
    route: [expr.mod/NC4HW4]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: any([size(one) == 1 and rank(one) > rank(other) and prod(shape(other)[:2]) > 1 for one in inputs for other in inputs])
    unstable: true
    reason: Beside an operand of one element and higher rank, the other is not repacked, so it is read out of order and out of bounds.
    case:
      inputs:
        a: [[[2]]]
        b: [[1, 1], [6, 6]]
