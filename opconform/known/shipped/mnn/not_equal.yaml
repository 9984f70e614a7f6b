format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: not_equal
    check: forward
    route: [expr.not_equal/NCHW, expr.not_equal/NC4HW4, expr.not_equal/NHWC, expr.not_equal/NCHW/4 threads]
    verdicts: [wrong_value, special]
    when: is_floating(a) and shape(a) != shape(y) and size(a) > 1 and size(b) > 1 and ((any_nan(a) and any_nan(b)) or (any_zero(a) and any_zero(b)))
    reason: GeometryBinary gives a broadcast operand the output's type, int32, so floats are compared as integers.
    case:
      inputs:
        a: [[0], [1]]
        b: [[-0.0, 1]]
