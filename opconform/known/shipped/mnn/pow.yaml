format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: pow
    check: gradient
    route: [expr.pow/NCHW, expr.pow/NC4HW4, expr.pow/NHWC]
    parts: [da]
    verdicts: [wrong_value, special]
    when: smallest_nonzero(a) < 2e-06
    reason: divideAvoidZero raises the divisor of y * b / a to at least 1e-6, so da is too small for a tiny a.
    case:
      inputs:
        a: [1e-08]
        b: [1]
      dy: [1]

  - backend: mnn
    versions: [3.6.1]
    op: pow
    check: gradient
    route: [expr.pow/NCHW, expr.pow/NC4HW4, expr.pow/NHWC]
    verdicts: [wrong_value, special]
    when: any_nonfinite(a, b) or any_zero(a) or max(largest_magnitude(a), 1 / smallest_nonzero(a)) > 1e+30 ** (1 / max(1, largest_magnitude(b)))
    reason: BinaryGrad uses y * b / a and y * log(a), which fail where a is 0 or infinite, or y overflows or underflows.
    case:
      inputs:
        a: [0]
        b: [1]
      dy: [1]

  - backend: mnn
    versions: [3.6.1]
    op: pow
    check: gradient
    route: [expr.pow/NCHW, expr.pow/NC4HW4, expr.pow/NHWC]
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
    op: pow
    check: gradient
    route: [expr.pow/NCHW, expr.pow/NC4HW4, expr.pow/NHWC]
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
    op: pow
    check: forward
    route: [expr.pow/NC4HW4]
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
    op: pow
    check: gradient
    route: [expr.pow/NC4HW4]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: any([size(one) == 1 and rank(one) > rank(other) and prod(shape(other)[:2]) > 1 for one in inputs for other in inputs])
    unstable: true
    reason: Beside an operand of one element and higher rank, the other is not repacked, so it is read out of order and out of bounds.
    case:
      inputs:
        a: [[[2]]]
        b: [[1, 1], [6, 6]]
      dy: [[[0, 1], [0, 0]]]
