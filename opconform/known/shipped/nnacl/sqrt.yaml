format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: sqrt
    check: forward
    route: [ElementSqrt]
    verdicts: [rejected]
    when: lowest(x) < 0 and size(x) % 4 != 0
    severity: intended
    cause: sqrt-refuses-negatives
    reason: The scalar tail refuses a negative input, for which the SIMD code gives NaN.
    source: "fp32/arithmetic_self_fp32.c, ElementSqrt: returns NNACL_ERRCODE_SQRT_NEGATIVE"
    case:
      inputs:
        x: -1

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: sqrt
    check: gradient
    route: [ElementSqrtGrad]
    verdicts: [rejected]
    when: lowest(x) < 0 and size(x) % 4 != 0
    severity: intended
    cause: sqrt-refuses-negatives
    reason: The gradient needs the output, and the scalar tail of the forward kernel refuses a negative input.
    source: "fp32/arithmetic_self_fp32.c, ElementSqrt: returns NNACL_ERRCODE_SQRT_NEGATIVE"
    case:
      inputs:
        x: -1
      dy: nan
