format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: rmsprop_step
    check: forward
    route: [rms_prop_updater, rms_prop_updater/f, rms_prop_updater/view, rms_prop_updater/3 threads]
    parts: [new_param]
    verdicts: [wrong_value, special]
    when: >-
      dtype(param) == 'bfloat16' and (any_nan(grad, mean_square) or highest(mean_square) > 1e+09 or
      largest_magnitude(grad) > 30000 or any(some((mean != 0) & (mean < 1e-07)) for mean in [decay *
      mean_square + (1 - decay) * grad * grad]))
    cause: bfloat16-sqrt-rounds-to-float16
    reason: A bfloat16 square root is rounded to float16, so large roots overflow, small ones lose digits and NaN is lost.
    source: libnd4j/include/math/platformmath.h, p_sqrt
    case:
      inputs:
        param: {dtype: bfloat16, values: 0}
        grad: {dtype: bfloat16, values: 1e-07}
        mean_square: {dtype: bfloat16, values: 0}
      attrs: {lr: 1}
