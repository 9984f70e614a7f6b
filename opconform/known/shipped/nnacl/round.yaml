format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86]
    op: round
    check: forward
    route: [ElementRound]
    verdicts: [wrong_value, special]
    when: size(x) % 4 != 0 and some(abs(x) % 2 == 0.5) and (size(x) > 100000 or any(abs(v) % 2 == 0.5 for v in values(x)[size(x) // 4 * 4:]))
    cause: scalar-round-is-not-half-even
    reason: The scalar tail rounds halves away from zero, though the SIMD code and the docs round them to even.
    source: fp32/arithmetic_self_fp32.c, ElementRound
    case:
      inputs:
        x: [2.5, 2.5, 2.5, 2.5, 2.5]

  - backend: nnacl
    versions: [2.10.0]
    isa: [arm]
    op: round
    check: forward
    route: [ElementRound]
    verdicts: [wrong_value, special]
    when: some(abs(x) % 2 == 0.5)
    cause: scalar-round-is-not-half-even
    reason: ARM has only the scalar code, which rounds halves away from zero, though the docs round them to even.
    source: fp32/arithmetic_self_fp32.c, ElementRound
    case:
      inputs:
        x: 2.5
