format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: adagrad_step
    check: forward
    route: [ada_grad_updater, ada_grad_updater/f, ada_grad_updater/view, ada_grad_updater/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(param) == 'bfloat16' and any([any_nan(s) or some(isfinite(s) & (s > 4.2e9)) or (epsilon < 0.001 and some((s > 0) & (s < 2 ** -30))) for s in [sum_square + grad * grad]])
    parts: [new_param]
    severity: bug
    cause: bfloat16-sqrt-rounds-to-float16
    reason: A bfloat16 square root is rounded to float16, so large roots overflow, small ones lose digits and NaN is lost.
    source: libnd4j/include/math/platformmath.h, p_sqrt
    case:
      dtype: bfloat16
      inputs:
        param: [0]
        grad: [1e6]
        sum_square: [0]
      attrs: {lr: 1}
