format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: adam_step
    check: forward
    route: [adam_updater, adam_updater/f, adam_updater/view, adam_updater/3 threads]
    parts: [new_param]
    verdicts: [wrong_value, special]
    when: >-
      dtype(param) == 'bfloat16' and (any_nan(grad, v) or highest(v) > 1e+09 or largest_magnitude(grad) >
      30000 or any(some((mean != 0) & (mean < 1e-07)) for mean in [beta2 * v + (1 - beta2) * grad * grad]))
    cause: bfloat16-sqrt-rounds-to-float16
    reason: A bfloat16 square root is rounded to float16, so large roots overflow, small ones lose digits and NaN is lost.
    source: libnd4j/include/math/platformmath.h, p_sqrt
    case:
      inputs:
        param: {dtype: bfloat16, values: 0}
        grad: {dtype: bfloat16, values: 0}
        m: {dtype: bfloat16, values: 1}
        v: {dtype: bfloat16, values: 1e-15}
      attrs: {lr: 1, beta2: 0.5}
