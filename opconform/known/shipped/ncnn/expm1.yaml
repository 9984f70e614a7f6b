format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: expm1
    check: forward
    verdicts: [wrong_value, special]
    when: highest(x) > 88.37
    severity: intended
    cause: exp-clamps-its-argument
    reason: The vector exp clamps its argument to ±88.376, so larger results stop at 2.4e38.
    source: src/layer/x86/avx512_mathfun.h, exp512_ps, and its twins for AVX and SSE
    case:
      inputs:
        x: [88.5, 88.5, 88.5, 88.5]

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: expm1
    check: forward
    verdicts: [special]
    when: any_nan(x)
    cause: exp-loses-nan
    reason: The clamp in the vector exp turns NaN into one of its ends, so a NaN input gives a number.
    source: src/layer/x86/avx512_mathfun.h, exp512_ps, and its twins for AVX and SSE
    case:
      inputs:
        x: [nan, nan, nan, nan]
