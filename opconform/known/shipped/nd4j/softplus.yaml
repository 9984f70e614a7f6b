format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softplus
    check: forward
    route: [softplus, softplus/f, softplus/view, softplus/prefilled, SameDiff.SoftPlus, softplus/3 threads]
    verdicts: [wrong_value, special]
    when: highest(x) > (10 if dtype(x) == 'float16' else 700 if dtype(x) == 'float64' else 85)
    cause: softplus-computed-as-written
    reason: log(1 + exp(x)) is computed as written, so exp(x) overflows for large x.
    source: libnd4j/include/math/templatemath.h, sd_softplus
    case:
      inputs:
        x: 100

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softplus
    check: gradient
    route: [softplus_bp, softplus_bp/f, softplus_bp/view, softplus_bp/prefilled, softplus_bp/3 threads]
    verdicts: [wrong_value, special]
    when: highest(x) > (10 if dtype(x) == 'float16' else 700 if dtype(x) == 'float64' else 85)
    cause: softplus-derivative-overflows
    reason: exp(x) overflows for large x, so exp(x) / (exp(x) + 1) is NaN.
    source: libnd4j/include/ops/declarable/helpers/cpu/legacy_helper.cpp, softPlusDerivative_
    case:
      inputs:
        x: 100
      dy: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: softplus
    check: forward
    route: [softplus, softplus/f, softplus/view, softplus/prefilled, SameDiff.SoftPlus, softplus/3 threads]
    verdicts: [wrong_value]
    # In 16 bits, what the sum keeps of exp(x) is off by 32 roundings or more.
    when: >-
      any(some((x < (-2.5 if bit_width(t) == 16 else -7)) & (x > (-12 if t == 'float16' else -720 if t ==
      'float64' else -90)) & (abs(rounded(1 + rounded(e, t), t) - 1 - e) >= e * (2 ** -6 if t == 'float16'
      else 2 ** -3 if t == 'bfloat16' else 0))) for t in [dtype(x)] for e in [2.718281828459045 ** x])
    cause: softplus-computed-as-written
    reason: log(1 + exp(x)) is computed as written, so for negative x the sum rounds exp(x) away.
    source: libnd4j/include/math/templatemath.h, sd_softplus
    case:
      inputs:
        x: -20
