format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: less
    check: forward
    route: [expr.less/NCHW, expr.less/NC4HW4, expr.less/NHWC, expr.less/NCHW/4 threads]
    verdicts: [wrong_value, special]
    when: is_floating(a) and (any_nan(a, b) or (lowest(a) <= 0 and lowest(b) <= 0))
    reason: The SSE vector's < compares the bits of floats as integers, which misorders negative numbers, zeros and NaN.
    case:
      inputs:
        a: [-1]
        b: [-2]

  - backend: mnn
    versions: [3.6.1]
    op: less
    check: forward
    route: [expr.less/NC4HW4]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: any([size(one) == 1 and rank(one) > rank(other) and prod(shape(other)[:2]) > 1 for one in inputs for other in inputs])
    unstable: true
    reason: Beside an operand of one element and higher rank, the other is not repacked, so it is read out of order and out of bounds.
    case:
      inputs:
        a: [[[2]]]
        b: [[1, 1], [6, 6]]
