format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: softplus
    check: forward
    route: [expr.softplus/NCHW, expr.softplus/NC4HW4, expr.softplus/NHWC, expr.softplus/NCHW/4 threads, converter, expr.softplus/NCHW/fp16, expr.softplus/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: highest(x) > 86
    cause: softplus-is-log-of-exp-plus-one
    reason: It is log(exp(x) + 1), and MNNExp clamps the exponent to ±87, so larger inputs give 87.
    source: express/NeuralNetWorkOp.cpp, _Softplus
    case:
      inputs:
        x: [100]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: softplus
    check: forward
    route: [expr.softplus/NCHW, expr.softplus/NC4HW4, expr.softplus/NHWC, expr.softplus/NCHW/4 threads, converter]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamps-its-argument
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        x: [nan]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: softplus
    check: gradient
    route: [expr.softplus/NCHW, expr.softplus/NC4HW4, expr.softplus/NHWC]
    verdicts: [wrong_value, special]
    when: some((dy != 0) & (abs(dy) < 2e-41 * 2.72 ** where(x < 87, x, 87)))
    severity: edge
    cause: softplus-is-log-of-exp-plus-one
    reason: The gradient of log(exp(x) + 1) first divides dy by exp(x) + 1, which underflows for a large x.
    source: express/NeuralNetWorkOp.cpp, _Softplus
    case:
      inputs:
        x: [100]
      dy: [1e-6]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: softplus
    check: gradient
    route: [expr.softplus/NCHW, expr.softplus/NC4HW4, expr.softplus/NHWC]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-clamps-its-argument
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    source: source/backend/cpu/compute/CommonOptFunction.cpp, MNNExp (xLimit = 87), and its SIMD twins
    case:
      inputs:
        x: [nan]
      dy: [1]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: softplus
    check: forward
    route: [expr.softplus/NCHW, expr.softplus/NC4HW4, expr.softplus/NHWC, expr.softplus/NCHW/4 threads, converter]
    verdicts: [wrong_value]
    when: some((x < -7) & (x > -88))
    error: 2e-7
    severity: edge
    cause: softplus-is-log-of-exp-plus-one
    reason: It is log(exp(x) + 1), and adding 1 rounds a small exp(x) away. The result is 0 from -17 down.
    source: express/NeuralNetWorkOp.cpp, _Softplus
    case:
      inputs:
        x: [-17]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: softplus
    check: forward
    route: [model.BNLL/NCHW, model.BNLL/NC4HW4, model.BNLL/NHWC, model.BNLL/NCHW/4 threads]
    verdicts: [wrong_value]
    when: some((x < -27) & (x > -88))
    error: 2e-7
    severity: edge
    cause: bnll-rounds-a-small-exp-away
    reason: It is log(1 + exp(x)) in float64, and adding 1 rounds a small exp(x) away. The result is 0 from -37 down.
    source: source/backend/cpu/UnaryUtils.hpp, UnaryBNLL
    case:
      inputs:
        x: [-37]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: softplus
    check: forward
    route: [expr.softplus/NCHW/fp16, expr.softplus/NC4HW4/fp16]
    verdicts: [wrong_value]
    when: highest(x) > 11
    cause: softplus-is-log-of-exp-plus-one
    reason: It is log(exp(x) + 1), and in float16 the power saturates, so larger inputs give 11.09.
    source: express/NeuralNetWorkOp.cpp, _Softplus
    case:
      inputs:
        x: {dtype: float16, values: [20]}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: softplus
    check: forward
    route: [expr.softplus/NCHW/fp16, expr.softplus/NC4HW4/fp16]
    verdicts: [wrong_value]
    when: some((x < -2.5) & (x > -18))
    error: 0.0005
    cause: softplus-is-log-of-exp-plus-one
    reason: It is log(exp(x) + 1), and adding 1 in float16 rounds a small exp(x) away. The result is 0 from -8 down.
    source: express/NeuralNetWorkOp.cpp, _Softplus
    case:
      inputs:
        x: {dtype: float16, values: [-6]}
