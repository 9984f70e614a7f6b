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
