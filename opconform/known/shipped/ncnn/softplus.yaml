format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: softplus
    check: forward
    route: [BNLL, BNLL/packed, BNLL/bf16]
    verdicts: [special]
    when: any_nan(x)
    cause: exp-loses-nan
    reason: The clamp in the vector exp turns NaN into one of its ends, so a NaN input gives a number.
    source: src/layer/x86/avx512_mathfun.h, exp512_ps, and its twins for AVX and SSE
    case:
      inputs:
        x: [nan, nan, nan, nan]

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: softplus
    check: forward
    route: [Softplus]
    verdicts: [wrong_value]
    when: highest(x) > 88.7
    cause: softplus-is-naive
    reason: Softplus is log(exp(x) + 1) as written, which overflows above 88.7.
    source: src/layer/softplus.cpp
    case:
      inputs:
        x: [100]

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: softplus
    check: forward
    verdicts: [wrong_value]
    when: some((x < (-7.4 if dtype(x) == 'float32' else -11)) & (x > -88))
    cause: softplus-adds-one
    reason: log(1 + exp(x)) is computed without log1p, so a negative x loses its digits, and gives 0 below -17.
    source: src/layer/softplus.cpp; src/layer/x86/bnll_fp32.h
    case:
      inputs:
        x: [-20]
