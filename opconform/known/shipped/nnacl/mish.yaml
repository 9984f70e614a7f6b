format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: mish
    check: forward
    route: [ElementMish]
    verdicts: [wrong_value, special]
    when: highest(x) > 40
    cause: mish-squares-its-exponential
    reason: The term (exp(x) + 1)² overflows, so a large input gives NaN or infinity.
    source: fp32/arithmetic_self_fp32.c, ElementMish
    link: https://github.com/mindspore-ai/mindspore/issues/379
    case:
      inputs:
        x: 100
