format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: cdist
    check: forward
    route: [CdistInfNormalOpt]
    verdicts: [special]
    when: any_nan(a, b) or any_infinite(a) and any_infinite(b)
    cause: cdist-maximum-drops-nan
    reason: One comparison picks the larger gap, so a NaN is lost to the gap after it.
    source: fp32/cdist_fp32.c, CdistInfNormalOpt
    case:
      inputs:
        a: [[nan, 0]]
        b: [[0, 0]]
      attrs: {p: inf}
