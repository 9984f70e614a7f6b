format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: mish
    check: gradient
    route: [SameDiff.Mish]
    verdicts: [rejected]
    cause: mish-missing-from-legacy-op-mapper
    reason: LegacyOpMapper has no entry for Mish's op number, 57, so every gradient throws.
    source: org/nd4j/autodiff/samediff/serde/LegacyOpMapper.java, transformStrictOpClass
    case:
      inputs:
        x: 0
      dy: 1
