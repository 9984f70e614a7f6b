format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: sigmoid
    check: forward
    verdicts: [special]
    when: any_nan(x)
    cause: exp-loses-nan
    reason: The clamp in the vector exp turns NaN into one of its ends, so a NaN input gives a number.
    source: src/layer/x86/avx512_mathfun.h, exp512_ps, and its twins for AVX and SSE
    case:
      inputs:
        x: [nan, nan, nan, nan]
