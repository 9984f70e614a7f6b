format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: log
    check: forward
    route: [ElementLog]
    verdicts: [rejected]
    when: lowest(x) < 0 and size(x) % 4 != 0
    severity: intended
    cause: log-refuses-negatives
    reason: The scalar tail refuses a negative input, for which the SIMD code gives NaN.
    source: "fp32/arithmetic_self_fp32.c, ElementLog: returns NNACL_ERRCODE_LOG_NEGATIVE_OR_ZERO"
    case:
      inputs:
        x: -1

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: log
    check: forward
    route: [ElementLog]
    verdicts: [special]
    when: size(x) >= 4 and smallest_nonzero(x) < 1.2e-38
    cause: simd-log-misreads-subnormals
    reason: The SIMD code reads a subnormal's bits as those of a normal number.
    source: intrinsics/ms_simd_avx_instructions.h, MS256_LOG_F32 and its twins
    case:
      inputs:
        x: [0, 0, 1e-38, 0]

  - backend: nnacl
    versions: [2.10.0]
    isa: [arm]
    op: log
    check: forward
    route: [ElementLog]
    verdicts: [rejected]
    when: lowest(x) < 0
    severity: intended
    cause: log-refuses-negatives
    reason: ARM has only the scalar code, which refuses a negative input, where the result should be NaN.
    source: "fp32/arithmetic_self_fp32.c, ElementLog: returns NNACL_ERRCODE_LOG_NEGATIVE_OR_ZERO"
    case:
      inputs:
        x: -1
