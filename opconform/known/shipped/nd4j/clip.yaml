format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: clip
    check: forward
    route: [clipbyvalue, clipbyvalue/f, clipbyvalue/view, clipbyvalue/prefilled, SameDiff.ClipByValue, clipbyvalue/3 threads]
    verdicts: [rejected]
    when: min == max
    severity: intended
    cause: clip-refuses-equal-bounds
    reason: The op demands that min be below max, so equal bounds are refused.
    source: libnd4j/include/ops/declarable/generic/transforms/clip_by_value.cpp, clipbyvalue ("left bound should be lesser than right")
    case:
      inputs:
        x: 0
      attrs: {min: 0, max: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: clip
    check: gradient
    route: [SameDiff.ClipByValue]
    verdicts: [rejected]
    when: min == max
    severity: intended
    cause: clip-refuses-equal-bounds
    reason: The op demands that min be below max, so equal bounds are refused.
    source: libnd4j/include/ops/declarable/generic/transforms/clip_by_value.cpp, clipbyvalue ("left bound should be lesser than right")
    case:
      inputs:
        x: 0
      attrs: {min: 0, max: 0}
      dy: 1
