format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: gemm
    check: forward
    route: [Gemm, Gemm/packed, Gemm/bf16, Gemm:constantA, Gemm:constantA/packed, Gemm:constantA/bf16, Gemm:constantB, Gemm:constantB/packed, Gemm:constantB/bf16]
    verdicts: [wrong_value, special]
    when: beta == 0 and any_nonfinite(c)
    cause: gemm-reads-c-with-beta-0
    reason: Gemm multiplies c by a beta of 0, so a NaN or an infinity in it reaches the result.
    source: src/layer/gemm.cpp; src/layer/x86/gemm_x86.cpp
    case:
      inputs:
        a: [[1]]
        b: [[1]]
        c: [[nan]]
      attrs: {beta: 0}
