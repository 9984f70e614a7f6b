format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: rsqrt
    check: forward
    route: [ElementRsqrt]
    verdicts: [wrong_value, special]
    when: size(x) >= 4
    cause: simd-rsqrt-is-an-estimate
    reason: The SIMD code returns the processor's estimate without refining it.
    source: fp32/arithmetic_self_fp32_simd.h.in, ElementRsqrt
    case:
      inputs:
        x: [2, 2, 2, 2]

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: rsqrt
    check: forward
    route: [ElementRsqrt]
    verdicts: [rejected]
    when: lowest(x) < 0 and size(x) % 4 != 0
    severity: intended
    cause: rsqrt-refuses-negatives
    reason: The scalar tail refuses a negative input, for which the SIMD code gives NaN.
    source: "fp32/arithmetic_self_fp32.c, ElementRsqrt: returns NNACL_ERRCODE_RSQRT_NEGATIVE"
    case:
      inputs:
        x: -1

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: rsqrt
    check: gradient
    route: [ElementRsqrtGrad]
    verdicts: [wrong_value, special]
    when: size(x) >= 4
    cause: simd-rsqrt-is-an-estimate
    reason: The gradient is taken from the output, which in the SIMD code is the processor's unrefined estimate.
    source: fp32/arithmetic_self_fp32_simd.h.in, ElementRsqrt
    case:
      inputs:
        x: [2, 2, 2, 2]
      dy: [1, 1, 1, 1]

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: rsqrt
    check: gradient
    route: [ElementRsqrtGrad]
    verdicts: [rejected]
    when: lowest(x) < 0 and size(x) % 4 != 0
    severity: intended
    cause: rsqrt-refuses-negatives
    reason: The gradient needs the output, and the scalar tail of the forward kernel refuses a negative input.
    source: "fp32/arithmetic_self_fp32.c, ElementRsqrt: returns NNACL_ERRCODE_RSQRT_NEGATIVE"
    case:
      inputs:
        x: -1
      dy: nan
