format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: reciprocal
    check: forward
    route: [ElementReciprocal]
    verdicts: [rejected]
    when: any_zero(x) and size(x) % 4 != 0
    severity: intended
    cause: reciprocal-refuses-zero
    reason: The scalar tail refuses 0, for which the SIMD code gives infinity.
    source: "fp32/arithmetic_self_fp32.c, ElementReciprocal: a guard on 0"
    case:
      inputs:
        x: 0

  - backend: nnacl
    versions: [2.10.0]
    isa: [arm]
    op: reciprocal
    check: forward
    route: [ElementReciprocal]
    verdicts: [rejected]
    when: smallest_magnitude(x) < 2**-126 and size(x) % 4 != 0
    severity: intended
    cause: reciprocal-refuses-zero
    reason: The scalar tail refuses 0, for which the NEON code gives infinity. With flush-to-zero, it refuses subnormal numbers too.
    source: "fp32/arithmetic_self_fp32.c, ElementReciprocal: a guard on 0"
    case:
      inputs:
        x: 0
