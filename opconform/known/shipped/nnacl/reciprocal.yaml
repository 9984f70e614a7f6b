format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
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
