format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    op: softplus
    check: forward
    route: [expr.softplus/NCHW, expr.softplus/NC4HW4, expr.softplus/NHWC, expr.softplus/NCHW/4 threads]
    verdicts: [wrong_value, special]
    when: highest(x) > 86
    reason: It is log(exp(x) + 1), and MNNExp clamps the exponent to ±87, so larger inputs give 87.
    case:
      inputs:
        x: [100]

  - backend: mnn
    versions: [3.6.1]
    op: softplus
    check: forward
    route: [expr.softplus/NCHW, expr.softplus/NC4HW4, expr.softplus/NHWC, expr.softplus/NCHW/4 threads]
    verdicts: [special]
    when: any_nan(x)
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    case:
      inputs:
        x: [nan]

  - backend: mnn
    versions: [3.6.1]
    op: softplus
    check: gradient
    route: [expr.softplus/NCHW, expr.softplus/NC4HW4, expr.softplus/NHWC]
    verdicts: [wrong_value, special]
    when: highest(x) > 60
    reason: The gradient of log(exp(x) + 1) first divides dy by exp(x) + 1, which underflows for a large x.
    case:
      inputs:
        x: [100]
      dy: [1e-6]

  - backend: mnn
    versions: [3.6.1]
    op: softplus
    check: gradient
    route: [expr.softplus/NCHW, expr.softplus/NC4HW4, expr.softplus/NHWC]
    verdicts: [special]
    when: any_nan(x)
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    case:
      inputs:
        x: [nan]
      dy: [1]

  - backend: mnn
    versions: [3.6.1]
    op: softplus
    check: forward
    route: [expr.softplus/NCHW, expr.softplus/NC4HW4, expr.softplus/NHWC, expr.softplus/NCHW/4 threads]
    verdicts: [wrong_value]
    when: lowest(x) < -7
    error: 2e-7
    reason: It is log(exp(x) + 1), and adding 1 rounds a small exp(x) away. The result is 0 from -17 down.
    case:
      inputs:
        x: [-17]

  - backend: mnn
    versions: [3.6.1]
    op: softplus
    check: forward
    route: [model.BNLL/NCHW, model.BNLL/NC4HW4, model.BNLL/NHWC, model.BNLL/NCHW/4 threads]
    verdicts: [wrong_value]
    when: lowest(x) < -27
    error: 2e-7
    reason: It is log(1 + exp(x)) in float64, and adding 1 rounds a small exp(x) away. The result is 0 from -37 down.
    case:
      inputs:
        x: [-37]
