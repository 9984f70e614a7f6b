format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: log1p
    check: forward
    route: [ElementLog1p]
    verdicts: [rejected]
    when: lowest(x) < -1
    severity: intended
    cause: log1p-refuses-below-minus-1
    reason: An input below -1 is refused, where the result should be NaN.
    source: "fp32/arithmetic_self_fp32.c, ElementLog1p: returns NNACL_ERRCODE_LOG_NEGATIVE_OR_ZERO"
    case:
      inputs:
        x: -2
