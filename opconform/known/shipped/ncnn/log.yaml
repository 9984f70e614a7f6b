format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: log
    check: forward
    route: [UnaryOp, UnaryOp/packed, UnaryOp/bf16]
    verdicts: [special]
    when: any_nonfinite(x) or smallest_magnitude(x) < 1.2e-38
    cause: log-has-no-special-cases
    reason: The vector log gives NaN for 0, and reads the bits of infinity and NaN as those of a number.
    source: src/layer/x86/avx512_mathfun.h, log512_ps, and its twins for AVX and SSE
    case:
      inputs:
        x: [0, 0, 0, 0]

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: log
    check: forward
    route: [UnaryOp/bf16]
    verdicts: [special]
    when: lowest(x) < 0
    unstable: true
    cause: bf16-rounding-wraps-nan
    reason: On a CPU with no bfloat16 instructions, rounding adds 0x8000 to the bits. The NaN that the vector log gives for a negative number is all ones, and wraps round to 0.
    source: src/layer/x86/x86_usability.h, float2bfloat_sse and float2bfloat_avx
    case:
      dtype: bfloat16
      inputs:
        x: [-2, -2, -2, -2, -2, -2, -2, -2]
