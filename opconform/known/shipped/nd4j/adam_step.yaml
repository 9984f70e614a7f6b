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

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: adam_step
    check: forward
    route: [adam_updater, adam_updater/f, adam_updater/view, adam_updater/3 threads]
    parts: [new_param, new_v]
    verdicts: [wrong_value, special]
    when: >-
      (dtype(param) == 'bfloat16' and beta2 >= 1 - 2 ** -9) or (dtype(param) == 'float16' and beta2 >= 1 - 2 ** -12)
    cause: adam-rounds-beta2-to-one
    reason: beta2 is rounded to the tensors' dtype. In bfloat16 the usual 0.999 becomes 1, so v never changes.
    source: libnd4j/include/ops/declarable/helpers/cpu/updaterAdam.cpp, adamUpdater_
    case:
      inputs:
        param: {dtype: bfloat16, values: 0}
        grad: {dtype: bfloat16, values: 1}
        m: {dtype: bfloat16, values: 0}
        v: {dtype: bfloat16, values: 0}
      attrs: {lr: 1}
