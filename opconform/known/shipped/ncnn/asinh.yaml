format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: asinh
    check: forward
    verdicts: [special]
    when: any_nonfinite(x)
    cause: log-has-no-special-cases
    reason: The vector log gives NaN for 0, and reads the bits of infinity and NaN as those of a number.
    source: src/layer/x86/avx512_mathfun.h, log512_ps, and its twins for AVX and SSE
    case:
      inputs:
        x: [inf, inf, inf, inf]
